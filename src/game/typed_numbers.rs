//! The reader of positions. It cuts text into words as the reader of hands does.

use super::typed::{refuse_number_beside_brackets, without_marker};
use super::typed_cards::{check_length, one_number_or_two, without_suit_words, words};
use super::{Foul, Number, Rules};
use crate::error::{Error, Result, invalid, refuse};
use crate::text::{excerpt, narrow};

/// A decimal that is finer or longer than this is most likely a float, and 2.6666666666666665 loses where 8/3 wins.
const MAX_DECIMAL_DENOMINATOR: i128 = 10_000;
const MAX_DECIMAL_DIGITS: usize = 15;

pub fn read_text(text: &str, rules: &Rules) -> Result<Vec<Number>> {
    check_length(text)?;
    let plain = without_suit_words(text).replace('−', "-");
    // Here a dash is a minus, and no bullet.
    let plain = if plain.trim_start().starts_with('-') { &plain } else { without_marker(&plain, rules)? };
    refuse_number_beside_brackets(plain)?;
    if let Some(number) = one_number_or_two(&plain.replace('-', ""), None) {
        let number = excerpt(&number);
        refuse!(
            "`{number}` could be one number or several; put spaces between numbers, and no comma or space within one",
            "“{number}”可能是一个数，也可能是几个数；请用空格分开各个数，数里不要写逗号或空格"
        );
    }
    let mut numbers = Vec::new();
    for word in words(plain) {
        match number(word)? {
            Some(number) => numbers.push(number),
            None if word.bytes().all(|byte| byte.is_ascii_digit()) => return Err(Foul::Overflow.into()),
            None => numbers.extend(rules.read_cards(word).map_err(|_| not_a_number(word))?.into_iter().map(card)),
        }
    }
    Ok(numbers)
}

fn card(card: u16) -> Number {
    Number::from_integer(card.into())
}

/// Reads what is known to be one number or card.
pub fn read_item(item: &str, rules: &Rules) -> Result<Number> {
    let word = item.trim().chars().map(narrow).collect::<String>().replace('−', "-");
    number(&word)?.or_else(|| rules.read_card(item).ok().map(card)).ok_or_else(|| not_a_number(item))
}

/// As `as_written`, but it refuses a decimal that may not be what was meant.
fn number(word: &str) -> Result<Option<Number>> {
    let number = as_written(word);
    let Some((exact, (units, places))) = number.zip(word.trim_start_matches('-').split_once('.')) else {
        return Ok(number);
    };
    if places == "000" && matches!(units.as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3) {
        let word = excerpt(word);
        refuse!(
            "`{word}` could be {units} or {units}000; write it in plain digits",
            "“{word}”可能是 {units}，也可能是 {units}000；请只写数字"
        );
    }
    if *exact.denom() > MAX_DECIMAL_DENOMINATOR || units.len() + places.trim_end_matches('0').len() > MAX_DECIMAL_DIGITS
    {
        let word = excerpt(word);
        refuse!(
            "`{word}` may have been rounded; write it as a fraction, such as \"8/3\"",
            "“{word}”可能是近似值；请写成 8/3 这样的分数"
        );
    }
    Ok(number)
}

/// `8`, `-2`, `8/3` or `0.5`, in ASCII.
fn as_written(word: &str) -> Option<Number> {
    let digits = |text: &str| text.parse::<i128>().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
    let (sign, size) = word.strip_prefix('-').map_or((1, word), |size| (-1, size));
    let (numer, denom) = match (size.split_once('/'), size.split_once('.')) {
        (Some((numer, denom)), _) => (digits(numer)?, digits(denom).filter(|&denom| denom > 0)?),
        (_, Some((units, places))) => (digits(&[units, places].concat())?, 10_i128.checked_pow(places.len() as u32)?),
        _ => return Some(Number::from_integer(sign * digits(size)?)),
    };
    Some(Number::new(sign * numer, denom))
}

fn not_a_number(word: &str) -> Error {
    let word = excerpt(word);
    invalid!(
        "`{word}` is not a number or a card; write numbers of up to 38 digits, such as 8, -2, 8/3 or 0.5, with spaces between",
        "“{word}”既不是数也不是牌；请写成 8、-2、8/3 或 0.5 这样的数（最多 38 位），用空格分开"
    )
}
