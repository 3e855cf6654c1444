//! A short lesson from the library alone: `cargo run --example lesson --no-default-features`.

use make24::{Dealer, Filter, Generator, Grader, Lang, Preset, Result, Rules, Stats};

fn main() -> Result<()> {
    let rules = Rules::builder(Preset::FacesOne).build()?;
    let database = Generator::new(&rules).in_memory()?;

    let deal = Dealer::from_database(&database).filter(Filter::new().levels(2..=2)).count(1).seed(24).deal()?;
    let puzzle = &deal.records()?[0];
    println!("题目：{}", puzzle.hand());
    println!("提示：{}", puzzle.hint(1, Lang::Zh)?);

    let grader = Grader::new(&rules).lang(Lang::Zh);
    for answer in ["无解".to_owned(), puzzle.solutions()[0].expr().school().to_string()] {
        println!("{answer}：{}", grader.grade(puzzle.hand().cards(), &answer)?.message());
    }

    let stats = Stats::of(&database, &())?;
    println!("共 {} 手牌，{} 手有解。", stats.hands.total, stats.hands.solvable);
    println!("随手发四张，有解的机会是 {:.1}%。", 100.0 * stats.deals.fraction());
    Ok(())
}
