//! Thinking, and what a reward guards against.

use make24::Verdict::{self, *};
use make24::{Reward, Rules};

use super::grade;

const RIGHT: &str = "<answer>1*2*3*4</answer>";
const CLAIM: &str = "<answer>no solution</answer>";

fn verdict(thinking: Option<bool>, reply: &str) -> Verdict {
    Reward { thinking, ..Reward::default() }.verdict(&Rules::default(), &[4, 3, 2, 1], reply, "").unwrap()
}

#[test]
fn each_family_of_models_opens_and_closes_its_thinking() {
    for (open, close) in [
        ("<think>", "</think>"),
        ("<thinking>", "</thinking>"),
        ("[THINK]", "[/THINK]"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel>thought\n", "\n<channel|>"),
        ("<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>"),
        (" to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>"),
    ] {
        for (reply, expected) in [
            (format!("{open}也许 {RIGHT}"), Syntax),
            (format!("{open}Maybe {RIGHT}{close}I give up."), Syntax),
            (format!("{open}Maybe {CLAIM}{close}{RIGHT}"), Correct),
            (format!("Maybe {CLAIM}{close}{RIGHT}{}", " Done.".repeat(100)), Correct),
        ] {
            assert_eq!([None, Some(true), Some(false)].map(|it| verdict(it, &reply)), [expected; 3], "{reply}");
            assert_eq!([true, false].map(|strict| grade("1 2 3 4", &reply, strict).verdict), [expected; 2], "{reply}");
        }
    }
}

#[test]
fn empty_tags_after_an_answer_only_speak_of_the_format() {
    let reply = format!("{RIGHT} I put it in <answer></answer> tags, as you asked.");
    assert_eq!([verdict(None, &reply), grade("1 2 3 4", &reply, false).verdict], [Correct; 2]);
    assert_eq!(verdict(None, "1*2*3*4 <answer></answer>"), Syntax);
}

#[test]
fn an_answer_far_from_the_end_may_be_in_a_thought_that_was_cut_off() {
    for (answer, filler) in [(RIGHT, "a"), (r"\boxed{1*2*3*4}", "想")] {
        let verdicts = |length| {
            let reply = format!("Let me see. {answer}{}", filler.repeat(length));
            [None, Some(false), Some(true)].map(|thinking| verdict(thinking, &reply))
        };
        assert_eq!(verdicts(200), [Correct, Correct, Syntax]);
        assert_eq!(verdicts(201), [Syntax, Correct, Syntax]);
    }
    assert_eq!(verdict(None, &format!(r"{RIGHT} So \boxed{{24}}.")), Correct);
    assert_eq!(verdict(None, &format!(r"{RIGHT}{} \boxed{{24}}", " Hm.".repeat(60))), WrongCards);
}

#[test]
fn a_copy_of_the_prompt_is_no_answer() {
    let verdict =
        |reply: &str, prompt: &str| Reward::default().verdict(&Rules::default(), &[1; 4], reply, prompt).unwrap();
    for sentence in [
        format!("If there is no solution, write {CLAIM}."),
        format!("Write {CLAIM} if it can't be done."),
        format!("{CLAIM} means that there is none."),
        format!("Give {RIGHT} or {CLAIM}, and stop."),
        format!("If there is none, end with:\n{CLAIM}"),
        format!("Here is an example.\nAnswer: {CLAIM}"),
        r"Otherwise put \boxed{\text{no solution}} at the end.".to_owned(),
        format!("如果无解，请写 {CLAIM}。"),
    ] {
        let prompt = format!("Use each of the four numbers once to make 24.\n{sentence}\nGood luck!");
        assert_eq!(verdict(&sentence, ""), Correct, "{sentence}");
        let stopped = prompt.rsplit_once(['>', '}']).map(|(head, _)| &prompt[..=head.len()]).unwrap();
        let copies = [&prompt, &sentence, stopped, &format!("Sure. {sentence}"), &sentence.replace(' ', "  ")];
        for copy in copies.into_iter().chain([&*sentence.repeat(20), &format!("<think>Hm.</think>{sentence}")]) {
            assert_eq!(verdict(copy, &prompt), Syntax, "{copy}");
        }
        let own = [CLAIM, r"\boxed{\text{no solution}}", "Answer: <answer>no solution</answer>"].map(String::from);
        let worded = [format!("The most is 4, so I write {CLAIM}"), format!("都试过了。{CLAIM}")];
        for reply in own.into_iter().chain(worded).chain([format!("{prompt}\n{CLAIM}"), format!("{CLAIM}\n{sentence}")])
        {
            assert_eq!(verdict(&reply, &prompt), Correct, "{reply} to {prompt}");
        }
    }
}

#[test]
fn stating_the_target_does_not_bring_back_a_copied_example() {
    let prompt = format!("For example, you might write {RIGHT}.");
    let verdict = |reply: &str| Reward::default().verdict(&Rules::default(), &[1, 2, 3, 4], reply, &prompt).unwrap();
    assert_eq!(verdict(&format!(r"{prompt} \boxed{{24}}")), WrongCards);
    assert_eq!(verdict("For example, you might write <answer>(1+2+3)*4</answer>."), Correct);
}
