use tabiya_chess::{
    Color, Tree, notation,
    pgn::{Game, link},
    prelude::*,
};
use tabiya_play::correspondence::{
    CorrespondenceAction, CorrespondenceGame, LinkConflict, PlayerCopy, Relation, compare_games, create_game,
    decode_link, get_game_id,
};

#[derive(Default)]
struct TestPlayer {
    copy: Option<PlayerCopy>,
}

impl TestPlayer {
    fn open_link(&mut self, link: &Game) -> CorrespondenceGame {
        let game = CorrespondenceGame::open_link(link.clone(), self.copy.as_ref(), false);
        self.copy = game.create_copy().or(self.copy.take());
        game
    }

    /// Returns the link to send, or `None` if the action is refused.
    fn apply_action(&mut self, link: &Game, action: CorrespondenceAction) -> Option<Game> {
        let mut game = self.open_link(link);
        game.apply_action(action).then(|| {
            self.copy = game.create_copy();
            game.get_game().clone()
        })
    }

    fn play_move(&mut self, link: &Game, san: &str) -> Option<Game> {
        let played = notation::read(&link.tree[link.tree.end_of(Tree::ROOT)].position, san).unwrap();
        self.apply_action(link, CorrespondenceAction::Move { played, offers_draw: false })
    }
}

#[test]
fn own_link_keeps_the_side_and_offers_the_link_again() {
    let (mut white, mut black) = (TestPlayer::default(), TestPlayer::default());
    let first_link = white.play_move(&create_game("g"), "e4").unwrap();
    let reopened = white.open_link(&first_link);
    assert_eq!((reopened.get_side(), reopened.has_link_to_send(), reopened.can_move()), (Color::White, true, false));

    let resignation = black.apply_action(&first_link, CorrespondenceAction::Resign).unwrap();
    assert!(black.open_link(&resignation).has_link_to_send());
    let received = white.open_link(&resignation);
    assert_eq!((received.get_side(), received.has_link_to_send()), (Color::White, false));
}

#[test]
fn link_from_before_a_resignation_cannot_be_played_on() {
    let (mut white, mut black) = (TestPlayer::default(), TestPlayer::default());
    let first_link = white.play_move(&create_game("g"), "e4").unwrap();
    black.apply_action(&first_link, CorrespondenceAction::Resign).unwrap();
    assert!(black.play_move(&first_link, "e5").is_none());
    let mut outdated = black.open_link(&first_link);
    assert_eq!(outdated.get_conflict(), Some(LinkConflict::Outdated));
    assert_eq!(black.copy.unwrap().game.result(), "1-0");
    outdated.accept_conflicting_link("other");
    assert!(outdated.can_move() && get_game_id(outdated.get_game()) == "other");
}

#[test]
fn link_with_a_move_for_the_player_is_a_conflict() {
    let (mut white, mut black) = (TestPlayer::default(), TestPlayer::default());
    let first_link = white.play_move(&create_game("g"), "f3").unwrap();
    let reply = black.play_move(&first_link, "e5").unwrap();
    let forged = TestPlayer::default().play_move(&reply, "g4").unwrap();
    assert_eq!(white.open_link(&forged).get_conflict(), Some(LinkConflict::HasUnknownMoves));
}

#[test]
fn opening_links_in_random_order_only_extends_each_copy() {
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut players = [TestPlayer::default(), TestPlayer::default()];
        let first_link = players[0].play_move(&create_game("g"), "e4").unwrap();
        let mut links = vec![first_link];
        for _ in 0..60 {
            let index = random.usize(..2);
            let link = links[random.usize(links.len().saturating_sub(4)..links.len())].clone();
            let legal_moves = link.tree[link.tree.end_of(Tree::ROOT)].position.legal_moves();
            let action = match (random.u8(..30), random.choice(legal_moves)) {
                (0, _) | (_, None) => CorrespondenceAction::Resign,
                (1..=3, _) => CorrespondenceAction::AcceptDraw,
                (_, Some(played)) => CorrespondenceAction::Move { played, offers_draw: random.bool() },
            };
            let before = players[index].copy.clone();
            links.extend(players[index].apply_action(&link, action));
            let after = players[index].copy.as_ref().unwrap();
            let relation = before.map(|before| compare_games(&after.game, &before.game));
            assert!(matches!(relation, None | Some(Relation::Same | Relation::Later(_))), "seed {seed}");
            assert!(after.side.is_none_or(|side| side == Color::from_white(index == 0)), "seed {seed}");
        }
        assert!(
            links.windows(2).all(|pair| matches!(compare_games(&pair[1], &pair[0]), Relation::Later(0 | 1))),
            "seed {seed}"
        );
    }
}

#[test]
fn draw_offer_travels_with_the_link_and_is_declined_by_a_move() {
    let mut white = TestPlayer::default();
    let played = notation::read(&Default::default(), "e4").unwrap();
    let offer =
        white.apply_action(&create_game("g"), CorrespondenceAction::Move { played, offers_draw: true }).unwrap();
    let offer = decode_link(&link::pack(&offer.to_pgn()).unwrap()).unwrap();
    assert_eq!(offer.tags.get("DrawOffer"), Some("White"));
    assert_eq!(
        TestPlayer::default().open_link(&offer).get_feedback().to_string(),
        "You are Black, and it is your move. **Your friend offers a draw.**"
    );

    let acceptance = TestPlayer::default().apply_action(&offer, CorrespondenceAction::AcceptDraw).unwrap();
    let received = TestPlayer::default().open_link(&acceptance);
    assert_eq!(received.get_feedback().to_string(), "**1/2-1/2** The players agreed to a draw.");

    let reply = TestPlayer::default().play_move(&offer, "e5").unwrap();
    assert!(white.apply_action(&reply, CorrespondenceAction::AcceptDraw).is_none());
}

#[test]
fn comment_in_a_link_is_not_shown_as_the_ending() {
    let linked = decode_link(&link::pack("1. e4 {[Open this](#/tools)} 1-0").unwrap()).unwrap();
    let feedback = TestPlayer::default().open_link(&linked).get_feedback();
    assert_eq!(feedback.to_string(), "**1-0** Black resigned. White wins.");
}
