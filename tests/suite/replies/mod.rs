//! Whole replies, as pupils and language models write them.

use itertools::Itertools;
use make24::{Grade, Grader, Rules, Verdict};
use serde_json::Value;

use crate::support::*;

#[test]
fn each_case_gets_its_verdict() {
    let cases = std::fs::read_to_string(project("tests/cases/replies.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 71);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let [hand, flags, answer] = ["hand", "flags", "answer"].map(|key| case[key].as_str().unwrap());
        let run = run_with(&format!("check {hand} {flags} --format json --answer"), answer);
        assert_eq!(run.json()["verdict"], case["verdict"], "{case}: {run:#?}");
    }
}

fn grade(cards: &str, reply: &str, strict: bool) -> Grade {
    Grader::new(&Rules::default()).strict(strict).grade(hand(cards).cards(), reply).unwrap()
}

/// Asserts that each reply passes the test, and shows all that don't.
#[track_caller]
fn assert_all(cards: &str, strict: bool, passes: fn(&Grade) -> bool, replies: &[&str]) {
    let grades = replies.iter().map(|reply| (reply, grade(cards, reply, strict))).filter(|(_, grade)| !passes(grade));
    let failed =
        grades.map(|(reply, grade)| format!("{reply:?}: {} of {:?}", grade.verdict(), grade.expression())).join("\n");
    assert!(failed.is_empty(), "\n{failed}");
}

#[test]
fn a_claim_is_recognised_in_a_sentence() {
    let claims = [
        "No solution exists.",
        "NO SOLUTION",
        "Not possible",
        "N/A - no solution",
        "Unsolvable.",
        "There is no way to make 24 from these numbers.",
        "There's no valid expression that equals 24.",
        "It's impossible to get 24 using 1, 1, 1, and 2.",
        "It is not possible to make 24 with the numbers 1, 1, 1 and 2 using +, -, *, and /.",
        "24 cannot be obtained from the given numbers.",
        "These numbers can’t be combined to reach 24.",
        "I couldn't find a solution.",
        "I am unable to find a combination that results in 24.",
        "After checking all possible combinations, I conclude that no solution exists.",
        "After trying many combinations, it seems that there is no solution using each number exactly once.",
        "Unfortunately, there isn't a solution for this hand.",
        "This puzzle has no solution.",
        "A solution does not exist.",
        "The puzzle is not solvable with the given numbers.",
        "No combination of these four numbers gives 24.",
        "None of the combinations give 24.",
        "None of these expressions equal 24, so the answer is: no solution.",
        "Therefore, 24 is unreachable.",
        "The largest value is (1+1+1)*2 = 6, so 24 is impossible.",
        "The maximum is 6.\n\nTherefore, it is **not possible** to make 24.",
        "1+1+1+2 = 5\n(1+1)*(1+2) = 6\nNone of these work. There is no solution.",
        "There is no solution. The closest is (1+1+1)*2 = 6.",
        "There is no solution.\n\nWould you like to try another set of numbers?",
        "It can't be done. If you have other numbers, I can try those!",
        "Sorry, no solution was found for [1, 1, 1, 2].",
        "With 1 1 1 2 you can never reach 24.",
        "Final Answer: The final answer is $\\boxed{\\text{No solution}}$. I hope it is correct.",
        "**Final Answer**\n\\boxed{\\text{None}}",
        "<answer>No valid equation exists.</answer>",
        "<think>2*12? no</think>\n<answer> impossible </answer><|endoftext|>",
        "{\"answer\": \"no solution\"}",
        "```json\n{\"cards\": [1, 1, 1, 2], \"solution\": \"None\"}\n```",
        "FINAL ANSWER:\n\"\"\"\nNO ANSWER\n\"\"\"",
        "Answer: No, 24 is not achievable.",
        "Answer: cannot make 24",
        "No possible solution",
        "No such expression exists.",
        "no_solution",
        "Solution: None",
        "Output: No solution",
        "There is no solution for the given numbers (1 1 1 2) with the four operations (+ - * /).",
        "It's not possible to make 24 without using a number twice.",
        "It is impossible to get 24 because the maximum is 6.",
        "These numbers don't make 24.",
        "There doesn't seem to be a solution. Perhaps there is a mistake in the input.",
        "I did not find any solution.",
        "You can't get 24 using only addition, subtraction, multiplication and division.",
        "It is safe to say that there is no solution.",
        "I don't think it's possible.",
        "仅用加减乘除无解",
        "这四个数无法算出24。",
        "用1、1、1、2无法通过加减乘除得到24。",
        "经过尝试，这道题没有解。",
        "不存在满足条件的算式。",
        "结论：凑不出24",
        "無解",
    ];
    assert_all("1 1 1 2", false, Grade::is_correct, &claims);
    let unnumbered = claims.into_iter().filter(|claim| !claim.contains('1')).collect_vec();
    assert_all("2 3 4 5", false, |grade| grade.verdict() == Verdict::WrongClaim, &unnumbered);
}

#[test]
fn a_doubt_a_condition_or_an_echo_is_no_claim() {
    let replies = [
        "Is it impossible?",
        "Maybe there is no solution.",
        "It is not impossible.",
        "If there is no solution, write None.",
        "If it is impossible, output \"no solution\".",
        "Let me check whether it is impossible",
        "I haven't found a solution yet",
        "No solution so far.",
        "That approach is not possible.",
        "2 and 3 can't make 24.",
        "There is no solution. Wait, let me try again",
        "It seems impossible. But wait, (1+1+1)*8 = 24",
        "No solution? Actually, (1+1)*12 = 24.",
        "There is no solution with these.\nAnswer: (1+1)*(1+2) = 24",
        "<think>There is no solution",
        "<think>There is no solution.</think>",
        "There is no problem finding a solution",
        "Yes, a solution exists.",
        "I don't think it's impossible.",
        "I doubt that it is unsolvable",
        "It is wrong to say there is no solution.",
        "You said there is no solution, but I disagree.",
        "It's impossible to say.",
        "It is impossible for me to answer that.",
        "There is no solution using only addition.",
        "只用加法无法得到24。",
        "我不认为这题无解",
        "如果无解，请输出无解",
        "暂时算不出",
        "并非无解",
    ];
    assert_all("1 1 1 2", false, |grade| !grade.is_correct(), &replies);
    let guesses = ["It may not be possible to get 24.", "There might not be a solution.", "也许无解"];
    assert_all("1 1 1 2", false, |grade| grade.verdict() == Verdict::Syntax, &guesses);
    assert_all("2 3 4 5", false, |grade| grade.verdict() == Verdict::WrongClaim, &guesses);
}

#[test]
fn working_is_accepted_however_it_is_laid_out() {
    let replies = [
        "1. 5+3=8\n2. 8+4=12\n3. 12*2=24",
        "1) 5 + 3 = 8\r\n2) 8 + 4 = 12\r\n3) 12 × 2 = 24\r\n",
        "(1) 5+3=8 (2) 8+4=12 (3) 12*2=24",
        "①5+3=8 ②8+4=12 ③12×2=24",
        "Step 1: 5 + 3 = 8\nStep 2: 8 + 4 = 12\nStep 3: 12 * 2 = 24",
        "- 5 + 3 = 8\n- 8 + 4 = 12\n- 12 * 2 = 24\n\nSo we get 24.",
        "**Step 1:** $5 + 3 = 8$\n\n**Step 2:** $8 + 4 = 12$\n\n**Step 3:** $12 \\times 2 = 24$",
        "First 5+3=8, then 8+4=12, and finally 12*2=24.",
        "5+3=8 → 8+4=12 → 12*2=24",
        "第一步：5＋3＝8\n第二步：8＋4＝12\n第三步：12×2＝24",
        "5加3等于8，8加4等于12，12乘以2等于24。",
        "3-5=-2, 4-(-2)=6, 6*2=12\n(5+3+4)*2",
        "2-5=-3, 3-(-3)=6, 6*4=24",
        "5+3 = 8 (left: 2 4 8)\n8+4 = 12 (left: 2 12)\n12*2 = 24 (left: 24)\nAnswer: (5 + 3 + 4) * 2 = 24",
        "  (5+3+4)×2\n＝12×2\n＝24",
        "24 = (5+3+4)*2",
        "<answer>(5+3+4)*2</ans",
        "(5+3+4)*2<|im_end|>\n<|im_start|>user\nthanks",
        "One solution is (5+3+4)*2, which equals 24.",
        "Answer: (5+3+4)*2\n\nCheck: 5+3+4 = 12, and 12*2 = 24.",
        "(5+3+4)*2 = 24\n\nThis uses 2, 3, 4 and 5 exactly once.",
        "The expression is:\n\\[\n(5 + 3 + 4) \\times 2\n\\]",
        "(5+3+4) \\times 2 = \\boxed{24}",
        "```text\n(5+3+4)*2\n```</s>",
        "Try 2*3*4+5 = 29. No.\nTry (5+3-2)*4 = 24. Yes!",
        "(5+3+4)*2 = 24, since 2*12 = 24.",
        "(5+3+4)*2 = 24\n\nThis works because 5+3 = 8 and 12*2 = 24.",
        "(5+3+4)*2 = 24. It can't be done without multiplication.",
        "(5+3+4)×2=24\n其中 5+3=8。",
        "(5+3+4)×2=24，对不对？",
        "答案是——(5+3+4)×2=24",
        "(5+3+4)*2 → 24",
    ];
    assert_all("2 3 4 5", false, Grade::is_correct, &replies);
}

#[test]
fn a_right_expression_that_is_not_the_answer_is_not_accepted() {
    let replies = [
        "(5+3+4)*2 = 24\nWait, that is wrong.",
        "(5+3+4)*2 = 24\nAnswer: 2+3+4+5",
        "(5+3+4)*2 = 24\nSo there is no solution.",
        "The answer is not (5+3+4)*2",
        "2+3+4+5 or (5+3+4)*2",
        "2+3+4+5, 2*3*4*5, (5+3+4)*2",
        "(5+3+4)*2 = 24 = 25",
        "(5+3+4)*2 = 13*2 = 24",
        "(5+3+4)*2 ≠ 24",
        "(5+3+4)*2 > 24",
        "(5+3+4)*2 = 24\nOr simply 3*8 = 24.",
        "(5+3+4)*2 = 24, since 12*2 = 25.",
        "(5+3+4)*2 = 24\nNo, that is wrong.\nThe trick is 12*2 = 24.",
        "2+3+4+5 or (5+3+4)*2 = 24, since 12*2 = 24.",
        "(5+3+4)*2 + 1",
        "1 +\n(5+3+4)*2",
        "(5+3+4)*2\n+1",
        "sqrt((5+3+4)*2)",
        "-(5+3+4)*2",
        "(5+3+4)*2^1",
        "x(5+3+4)*2",
        "(5+3+4)*2y",
        "5+3=8\n8+4=12\n12*2=24\n24+1=25",
        "5+3=8\n12*2=24",
        "5+3=8\n8+4=12\nAnswer: 12*2=24",
        "5+3=8\n8+4=12\n12*2=25",
        "<answer>(5+3+4)*2</answer> <answer>2+3+4+5</answer>",
        "<think>(5+3+4)*2 = 24</think>",
        "{\"tried\": \"(5+3+4)*2\", \"answer\": \"2+3+4+5\"}",
    ];
    assert_all("2 3 4 5", false, |grade| !grade.is_correct(), &replies);
}

#[test]
fn strict_takes_only_the_last_marked_answer_and_nothing_beside_it() {
    let right = [
        "<answer>1</answer> no: <answer> (5+3+4)×2 </answer>",
        "<think><answer>1</answer></think> so \\boxed{(5+3+4)\\times 2 = 24}.",
        "<answer>\\boxed{(5+3+4)*2}</answer>",
    ];
    assert_all("2 3 4 5", true, Grade::is_correct, &right);
    let hedged = [
        "<think><answer>(5+3+4)*2</answer></think>",
        "<think><answer>(5+3+4)*2</answer>",
        "<answer>(5+3+4)*2</answer></think>",
        "<answer>(5+3+4)*2</answer> \\boxed{2+3+4+5}",
        "\\boxed{(5+3+4)*2} <answer>2+3+4+5</answer>",
        "<answer>2+3+4+5\n(5+3+4)*2</answer>",
        "<answer>2+3+4+5, (5+3+4)*2</answer>",
        "<answer>2+3+4+5 = (5+3+4)*2</answer>",
        "<answer>(5+3+4)*2 = 25</answer>",
        "<answer>5+3=8, 8+4=12, 12*2=24</answer>",
        "<answer>no solution or (5+3+4)*2</answer>",
        "<answer>2+3+4+5 \\boxed{(5+3+4)*2}</answer>",
        "<answer>24</answer>",
    ];
    assert_all("2 3 4 5", true, |grade| !grade.is_correct(), &hedged);
    let hedged = [
        "no solution",
        "<answer></answer>",
        "<answer>(1+1)*(1+2) or no solution</answer>",
        "<answer>no solution, unless I erred</answer>",
        "<answer>maybe no solution</answer>",
        "<answer>your expression, or no solution</answer>",
        "<answer>There is a solution. There is no solution.</answer>",
        "<answer>no solution?</answer>",
    ];
    assert_all("1 1 1 2", true, |grade| !grade.is_correct(), &hedged);
}

#[test]
fn expression_is_the_text_that_was_graded() {
    let expression = |reply| grade("2 3 4 5", reply, false).expression().map(String::from);
    assert_eq!(expression("Easy.\n**Answer:** 2+3+4+5").as_deref(), Some("2+3+4+5"));
    assert_eq!(expression("Hmm. No solution.").as_deref(), Some("No solution."));
    assert_eq!(expression("I like cards"), None);
}

#[test]
fn up_to_twelve_numbers_are_graded() {
    let cards = (989..=1000).join(" ");
    let product = run_with(&format!("check {cards} --format json --answer"), &cards.replace(' ', "*")).exits(1).json();
    assert_eq!(product["value"], (989..=1000_u128).product::<u128>().to_string());
    run("check 1 2 3 4 5 6 7 8 9 --answer 1+2=3 --explain").refused(&["hand of 9 cards", "up to 8"]);
    run(&format!("check {cards} 1 --answer 1")).refused(&["1 to 12"]);
}
