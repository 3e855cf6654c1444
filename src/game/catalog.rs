use arrayvec::ArrayVec;

use crate::error::{Result, refuse};
use crate::game::{Deck, Hand, MAX_CARDS, Rules};
use crate::text::{counted, grouped};

/// Every hand that the rules can deal, in ascending order. A hand's place in it is its rank.
#[derive(Clone, Debug)]
pub struct Catalog {
    deck: Deck,
    size: usize,
    /// The deck's different cards.
    cards: Vec<u16>,
    /// Every copy of every card, and for each the place of the next higher card.
    pack: Vec<u16>,
    next_higher: Vec<usize>,
    /// `tails[i][k]` counts the hands of `k` cards made from `cards[i..]`. It can pass `u64`.
    tails: Vec<[u128; MAX_CARDS + 1]>,
}

impl Catalog {
    pub fn new(rules: &Rules) -> Self {
        Self::of(rules.deck().clone(), rules.cards())
    }

    pub fn of(deck: Deck, size: usize) -> Self {
        let cards: Vec<u16> = deck.cards().collect();
        let mut tails = vec![[0; MAX_CARDS + 1]; cards.len() + 1];
        tails[cards.len()][0] = 1;
        for (i, &card) in cards.iter().enumerate().rev() {
            for k in 0..=size {
                tails[i][k] = tails[i + 1][k.saturating_sub(deck.copies(card))..=k].iter().sum();
            }
        }
        let pack = deck.pack();
        let next_higher = pack.iter().map(|card| pack.partition_point(|other| other <= card)).collect();
        Self { deck, size, cards, pack, next_higher, tails }
    }

    /// The catalog, unless it has more hands than `job` allows.
    pub fn within(rules: &Rules, limit: u64, job: &str) -> Result<Self> {
        let catalog = Self::new(rules);
        let hands = catalog.count();
        if hands > limit.into() {
            let (hands, cards, limit) = (grouped(hands), counted(catalog.size, "card"), grouped(limit));
            refuse!(
                "these rules give {hands} hands of {cards}, and the limit for {job} is {limit}; use a smaller deck or fewer cards"
            );
        }
        Ok(catalog)
    }

    pub fn len(&self) -> u64 {
        self.count().try_into().unwrap_or(u64::MAX)
    }

    /// As `len`, even past 64 bits.
    pub fn count(&self) -> u128 {
        self.tails[0][self.size]
    }

    pub fn hand_size(&self) -> usize {
        self.size
    }

    /// Every copy of every card, ascending.
    pub fn pack(&self) -> &[u16] {
        &self.pack
    }

    /// The hand's rank, or why the catalog doesn't hold it.
    pub fn rank(&self, hand: &Hand) -> Result<u64> {
        if hand.len() != self.size {
            let (held, cards, dealt) = (hand.len(), counted(hand.len(), "card"), self.size);
            refuse!(
                "it has {cards}, and the database holds hands of {dealt}",
                "它有 {held} 张牌，而每手应是 {dealt} 张"
            );
        }
        let (deck, mut rank, mut from, mut left) = (&self.deck, 0, 0, self.size);
        for (card, drawn) in hand.groups() {
            let Ok(i) = self.cards.binary_search(&card) else {
                refuse!("{card} is not in the deck ({deck})", "牌堆（{deck}）里没有 {card}");
            };
            let copies = deck.copies(card);
            if drawn > copies {
                refuse!(
                    "it has {drawn} of card {card}, and the deck has only {copies}",
                    "它有 {drawn} 张 {card}，而牌堆里只有 {copies} 张"
                );
            }
            // Earlier hands go on with a lower card, or with more copies of this one.
            rank += self.tails[from][left] - self.tails[i][left];
            rank += self.tails[i + 1][left.saturating_sub(copies)..left - drawn].iter().sum::<u128>();
            (from, left) = (i + 1, left - drawn);
        }
        Ok(rank as u64)
    }

    /// The hands from this rank on.
    pub fn hands_from(&self, rank: u64) -> impl Iterator<Item = Hand> {
        let (Self { pack, next_higher, .. }, size) = (self, self.size);
        let mut places = (rank < self.len()).then(|| self.places(&self.at(rank.into())));
        std::iter::from_fn(move || {
            let now = places.as_mut()?;
            let hand = Hand::from_ascending(now[..size].iter().map(|&place| pack[place]));
            // Raise the last card that leaves room, and follow it with the lowest cards left.
            match (0..size).rfind(|&i| next_higher[now[i]] + size - i <= pack.len()) {
                Some(raised) => {
                    (next_higher[now[raised]]..).zip(&mut now[raised..size]).for_each(|(to, place)| *place = to)
                }
                None => places = None,
            }
            Some(hand)
        })
    }

    /// The hand of a rank below `count`: `rank` undone.
    pub fn at(&self, mut rank: u128) -> Hand {
        let (mut hand, mut from) = (ArrayVec::<u16, MAX_CARDS>::new(), 0);
        while hand.len() < self.size {
            let left = self.size - hand.len();
            let rest = self.tails[from][left] - rank;
            let i = from + self.tails[from + 1..].partition_point(|tail| tail[left] >= rest);
            rank = self.tails[i][left] - rest;
            let mut drawn = self.deck.copies(self.cards[i]).min(left);
            while let Some(later) = rank.checked_sub(self.tails[i + 1][left - drawn]) {
                (rank, drawn) = (later, drawn - 1);
            }
            hand.extend(std::iter::repeat_n(self.cards[i], drawn));
            from = i + 1;
        }
        Hand::from_ascending(hand.into_iter())
    }

    /// Where the hand's cards lie in the sorted pack.
    fn places(&self, hand: &Hand) -> [usize; MAX_CARDS] {
        let mut places = [0; MAX_CARDS];
        let copies =
            hand.groups().flat_map(|(card, drawn)| (self.pack.partition_point(|&other| other < card)..).take(drawn));
        places.iter_mut().zip(copies).for_each(|(place, copy)| *place = copy);
        places
    }
}
