use tabiya_chess::{fen, notation};
use tabiya_search::{exchange, mate::MateSearch};

#[test]
fn an_exchange_counts_only_legal_recaptures() {
    for (fen, capture, gain) in [
        ("4k3/8/2p5/3n4/8/8/8/3RK3 w", "Rxd5", -2),
        ("4k3/8/2p5/3n4/B7/8/8/3RK3 w", "Rxd5", 3),
        ("3rk3/8/8/3n4/8/8/3R4/3RK3 w", "Rxd5", 3),
    ] {
        let position = fen::read(fen).unwrap();
        assert_eq!(exchange::gain(&position, notation::read(&position, capture).unwrap()), gain, "{fen}");
    }
}

#[test]
fn stalemate_is_no_mate_and_the_budget_holds() {
    let position = fen::read("7k/8/5K2/8/8/8/8/6Q1 w").unwrap();
    let stalemate = notation::read(&position, "Qg6").unwrap();
    assert_eq!(MateSearch::new(1_000).is_key(&position, stalemate, 3), Ok(false));
    assert!(MateSearch::new(1_000).keys(&position, 4).is_err());
}
