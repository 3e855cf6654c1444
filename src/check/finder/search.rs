//! Goes back from the end of a text to the answer that stands.

use std::ops::Range;

use super::joined::is_only_part;
use super::line::{Piece, lines, pieces};
use super::phrases::Cue;
use super::prose::{Claim, gist, lead_in};
use super::{Answer, Found};
use crate::check::Verdict;
use crate::check::fault::Fault;
use crate::check::judge::{Equation, Judge, Judged, read_working};

/// How many pieces of arithmetic may follow an answer that stands.
const MAX_REMARKS: usize = 16;
/// How many pieces a working may spread over, with its abandoned steps.
const MAX_PIECES: usize = 200;

/// A piece, judged with the steps that it depends on.
struct Seen<'a> {
    /// Its place among the pieces.
    index: usize,
    judged: Result<Box<Judged<'a>>, Fault<'a>>,
    /// The words before it in its sentence.
    lead_in: Vec<Cue>,
    /// It is a wrong try at the puzzle, and not a remark such as `9/10`.
    is_try: bool,
    /// It says itself that it doesn't make the target.
    admits_miss: bool,
    is_withdrawn: bool,
}

struct Finder<'a, 'j, Lines> {
    text: &'a str,
    judge: &'j Judge<'j>,
    /// The lines not yet cut. Most of a long reply never is.
    lines: Lines,
    /// The last first.
    pieces: Vec<Piece<'a>>,
    /// Their readings, once a piece has needed the steps before it.
    working: Vec<Vec<Equation<'a>>>,
    /// A claim that is vague or not plain. It gives way to right arithmetic, and to nothing else.
    weak_claim: Option<Claim<'a>>,
}

/// Right arithmetic or a claim stands if only remarks follow it. Failing that, the answer is the last try.
pub fn last_answer<'a>(text: &'a str, judge: &Judge) -> Found<'a> {
    let mut finder =
        Finder { text, judge, lines: lines(text), pieces: Vec::new(), working: Vec::new(), weak_claim: None };
    let found = finder.go_back();
    let is_right = matches!(&found, Ok(Answer::Working { judged, .. }) if judged.is_correct());
    finder.weak_claim.filter(|_| !is_right).map_or(found, |claim| Ok(Answer::Claim(claim)))
}

impl<'a, Lines: Iterator<Item = Range<usize>>> Finder<'a, '_, Lines> {
    /// In `1+2+3+4 = 10, no. 1*2*3*4 = 24. Confidence: 9/10`, piece 0 is `9/10`, a remark. Piece 1 is right and nothing
    /// `later` replaces it, so it stands, and piece 2 is never judged.
    fn go_back(&mut self) -> Found<'a> {
        let mut later: Vec<Seen> = Vec::new();
        let mut claim_may_stand = true;
        for index in 0..=MAX_REMARKS {
            let has_piece = self.load(index);
            let gist = gist(self.prose_after(index), self.judge);
            match gist.claim.filter(|claim| claim_may_stand && !self.is_about_piece(claim, index)) {
                Some(claim) if claim.is_firm() || !has_piece => return Ok(Answer::Claim(claim)),
                Some(claim) if !claim.is_vague || index == 0 => {
                    (self.weak_claim, claim_may_stand) = (Some(claim), false)
                }
                _ if !has_piece => break,
                _ => {}
            }
            let mut seen = self.see(index);
            seen.is_withdrawn |= gist.withdraws;
            if let Some(right) = seen.judged.as_ref().ok().filter(|judged| judged.is_correct()) {
                if let Some(replacement) = later.iter().position(|later| self.replaces(later, right)) {
                    return self.answer(later.swap_remove(replacement));
                }
                let rival = self.wrong_rival(&seen, right);
                seen.is_withdrawn |= later.iter().any(|it| it.is_withdrawn && !it.lead_in.ends_with(&[Cue::Not]));
                return self.answer(rival.unwrap_or(seen));
            }
            claim_may_stand &= !gist.doubts && (!seen.is_try || self.may_follow_claim(&seen));
            let replaces_anything =
                seen.is_try && !claim_may_stand && self.uses_every_card(&seen) && !self.has_decimal(&seen);
            later.push(seen);
            if replaces_anything {
                break;
            }
        }
        let is_candidate = |seen: &Seen| {
            let piece = &self.pieces[seen.index];
            seen.is_try || piece.is_bare || piece.written.has_result()
        };
        let last = later.iter().position(is_candidate).unwrap_or(0);
        later.into_iter().nth(last).map_or(Err(Fault::NoAnswer), |seen| self.answer(seen))
    }

    /// Cuts lines until there is a piece with this index, and says whether there is.
    fn load(&mut self, index: usize) -> bool {
        while self.pieces.len() <= index {
            let Some(line) = self.lines.next() else { return false };
            self.pieces.extend(pieces(self.text, line, self.judge.rules).into_iter().rev());
        }
        true
    }

    /// The text between this piece and the next. Past the first piece, it is the text that opens the reply.
    fn prose_after(&self, index: usize) -> &'a str {
        let start = self.pieces.get(index).map_or(0, |piece| piece.span.end);
        &self.text[start..index.checked_sub(1).map_or(self.text.len(), |next| self.pieces[next].span.start)]
    }

    /// Whether no word or line's end parts this piece from the next.
    fn runs_into_next(&self, index: usize) -> bool {
        !self.prose_after(index).contains(|c: char| c.is_alphabetic() || c == '\n')
    }

    fn see(&mut self, index: usize) -> Seen<'a> {
        let (judge, written) = (self.judge, &self.pieces[index].written);
        let mut judged = judge.alone(written).map(Box::new).map_err(|misprint| judge.unreadable(written, misprint));
        if judged.as_deref().is_ok_and(Judged::lacks_steps) && self.load(index + 1) {
            if self.working.is_empty() {
                self.load(MAX_PIECES);
                let steps = self.pieces.iter().take(MAX_PIECES).map(|piece| &piece.written);
                self.working = read_working(steps, judge.rules);
            }
            judged = Ok(Box::new(judge.working(&self.working[index..])));
        }
        let piece = &self.pieces[index];
        let lead_in = if piece.is_bare { Vec::new() } else { lead_in(&self.text[..piece.span.start], judge) };
        let is_denied = lead_in.ends_with(&[Cue::Not]);
        let admits_miss = judged.as_ref().is_ok_and(|judged| judged.last_step().says_it_misses(judge.target()));
        let is_right = judged.as_deref().is_ok_and(Judged::is_correct);
        let is_try = !is_denied && !is_right && is_try(piece, judged.as_deref().ok(), judge);
        Seen { index, judged, lead_in, is_try, admits_miss, is_withdrawn: is_denied }
    }

    fn uses_every_card(&self, seen: &Seen) -> bool {
        !self.judge.rules.spare_cards() && seen.judged.as_ref().is_ok_and(|it| it.verdict() > Verdict::WrongCards)
    }

    /// Whether the claim only ends a sentence that this piece begins: "7*7-1-1 can't make 24."
    fn is_about_piece(&self, claim: &Claim, index: usize) -> bool {
        claim.lacks_subject
            && self.pieces.get(index).is_some_and(|piece| !piece.written.has_result())
            && self.prose_after(index).trim_start_matches(' ').starts_with(claim.text)
    }

    /// A claim outlasts a try that admits its miss, is only supposed, or is one step among words: "We would need 3*8".
    fn may_follow_claim(&self, seen: &Seen) -> bool {
        let is_lone_step = |it: &Judged| it.replay.turns.len() == 1 && it.verdict() == Verdict::WrongCards;
        seen.admits_miss
            || seen.lead_in.contains(&Cue::If)
            || (!self.pieces[seen.index].is_bare && seen.judged.as_deref().is_ok_and(is_lone_step))
    }

    /// After right arithmetic, decimals are a check in rounded numbers.
    fn replaces(&self, later: &Seen, right: &Judged) -> bool {
        later.is_try && !self.is_check(later, right) && (later.is_withdrawn || !self.has_decimal(later))
    }

    fn has_decimal(&self, seen: &Seen) -> bool {
        self.pieces[seen.index].written.numbers().any(|number| !number.is_integer())
    }

    fn is_check(&self, seen: &Seen, right: &Judged) -> bool {
        !seen.is_withdrawn && !self.uses_every_card(seen) && seen.judged.as_ref().is_ok_and(|it| it.is_part_of(right))
    }

    /// A wrong answer that is offered straight before the right one, with "or" or a mere comma between them.
    fn wrong_rival(&mut self, seen: &Seen, right: &Judged) -> Option<Seen<'a>> {
        let index = seen.index + 1;
        let is_listed =
            self.pieces.get(index).is_some_and(|piece| !piece.written.has_result() && self.runs_into_next(index));
        let is_offered =
            is_listed || (matches!(seen.lead_in[..], [.., Cue::Or] | [.., Cue::Or, _]) && self.load(index));
        is_offered.then(|| self.see(index)).filter(|it| it.is_try && !it.admits_miss && !self.is_check(it, right))
    }

    /// Words may lead from step to step of a working, and a piece that has reached its result is joined to no later one.
    fn is_only_part(&self, index: usize, judged: &Judged) -> bool {
        let Piece { written, span, .. } = &self.pieces[index];
        let start = self.pieces.get(index + 1).filter(|it| it.written.has_result()).map_or(0, |it| it.span.end);
        let before = if judged.steps.len() == 1 { &self.text[start..span.start] } else { "" };
        (judged.is_correct() || !written.has_result())
            && is_only_part(before, written, &self.text[span.end..], judged.replay.result.value)
    }

    fn answer(&self, seen: Seen<'a>) -> Found<'a> {
        let last = &self.pieces[seen.index];
        let joined = (seen.index + 1..self.pieces.len()).take_while(|&index| self.runs_into_next(index)).count();
        let line = &self.text[self.pieces[seen.index + joined].span.start..last.span.end];
        match seen.judged {
            _ if seen.is_withdrawn && !seen.admits_miss => Err(Fault::TAKEN_BACK),
            Ok(judged) if self.is_only_part(seen.index, &judged) => {
                Ok(Answer::Unreadable(last.written.text, Fault::OnlyPart))
            }
            Ok(mut judged) => {
                // A `!` only exclaims if the answer is right without it.
                if let Some(text) = last.exclaimed.filter(|_| !judged.is_correct()) {
                    judged.end_with_factorial(text);
                }
                Ok(Answer::Working { judged, line })
            }
            Err(fault) => Ok(Answer::Unreadable(last.written.text, fault)),
        }
    }
}

/// A try makes the target or uses most of the cards. So is a step that has its own line, is false, involves the
/// target or ends a working.
fn is_try(piece: &Piece, judged: Option<&Judged>, judge: &Judge) -> bool {
    let Some(judged) = judged else { return piece.is_bare || piece.written.numbers().count() > 2 };
    let has_target = piece.written.numbers().any(|number| number == judge.target());
    let makes_target = judged.replay.result.value == Some(judge.target());
    if judged.replay.turns.is_empty() {
        return !makes_target;
    }
    let cards_used = piece.written.numbers().filter(|&number| judge.is_card(number)).count();
    let is_long = piece.written.numbers().count() >= judge.cards.len().min(3);
    let is_false = judged.replay.false_equation.is_some();
    let is_step = piece.is_bare || has_target || is_false || judged.verdict() > Verdict::WrongCards;
    makes_target || (is_long && 2 * cards_used > judge.cards.len()) || (is_step && piece.written.has_result())
}
