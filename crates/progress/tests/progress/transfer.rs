use donut_progress::transfer::TransferError;
use donut_progress::trophies::Stat;
use donut_progress::{Economy, Receipt, Save};
use donut_rules::random::{Random, Stream};

use crate::saves::with_fruit;

const TODAY: i64 = 20_822;

fn take(save: &mut Save, code: &str) {
    save.take_best_of(&Save::from_code(code).unwrap(), &Economy::default(), TODAY);
}

#[test]
fn a_new_device_gets_everything_but_the_settings_and_only_once() {
    let old = with_fruit(500);
    let mut new = Save::default();
    let wrapped: Vec<_> = old
        .to_code()
        .as_bytes()
        .chunks(60)
        .map(|line| String::from_utf8_lossy(line).into_owned())
        .collect();
    take(&mut new, &format!("Here it is: {} Bye.", wrapped.join("\r\n")));
    assert_eq!(new.preferences, Save::default().preferences);
    let mut expected = old.clone();
    expected.preferences = new.preferences.clone();
    expected.picks = new.picks.clone();
    expected.unfinished = None;
    assert_eq!(new, expected);
    let once = new.clone();
    take(&mut new, &old.to_code());
    assert_eq!(new, once);
}

#[test]
fn an_old_code_gives_back_no_fruit_that_was_spent_and_no_gift_that_was_taken() {
    let mut save = with_fruit(500);
    let code = save.to_code();
    save.buy("cake_pop", &Economy::default()).unwrap();
    save.claim_gift(TODAY + 90, &Economy::default()).unwrap();
    save.count(Stat::Runs, 1);
    assert!(save.wallet.spend(Receipt::Continue { run: 7, number: 0 }, 25));
    let before = save.clone();
    take(&mut save, &code);
    assert_eq!(save, before);
}

#[test]
fn a_changed_or_cut_code_is_refused() {
    let save = with_fruit(500);
    let code = save.to_code();
    let mut random = Random::new(1, Stream::Bot);
    for _ in 0..500 {
        let place = 11 + random.below(code.len() - 13);
        assert_eq!(Save::from_code(&code[..place]), Err(TransferError::Damaged));
        let changed = format!("{}x{}", &code[..place], &code[place + 1..]);
        assert!(Save::from_code(&changed).ok().is_none_or(|read| read == save));
    }
    assert_eq!(Save::from_code("DONUT1.abc."), Err(TransferError::NotACode));
}
