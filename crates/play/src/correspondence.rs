//! A game played by exchanging links. Each link holds the whole game, and each player stores a copy.

use tabiya_chess::{
    Color, GameEnding, GameInProgress, Move, Status, Tree,
    pgn::{
        self, Game,
        link::{self, LinkError},
    },
    prelude::*,
};
use tabiya_messages::Localize;

use crate::DrawOffer;

const ID_TAG: &str = "GameId";
/// Names the side that offers a draw with its move.
const DRAW_OFFER_TAG: &str = "DrawOffer";

#[derive(Clone, Debug)]
pub struct PlayerCopy {
    pub game: Game,
    /// `None` until the player has moved, or has received a reply.
    pub side: Option<Color>,
}

/// How one version of a game relates to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    /// It continues the other by this many plies. With 0 it adds only a result.
    Later(usize),
    Earlier,
    Diverged,
}

/// Why a link cannot be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "link-conflict")]
pub enum LinkConflict {
    Outdated,
    /// It has moves for the player that the stored copy lacks.
    HasUnknownMoves,
    Diverged,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CorrespondenceAction {
    Move { played: Move, offers_draw: bool },
    AcceptDraw,
    Resign,
}

/// Each variant renders as whole sentences of Markdown. `color` is the player's side.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "correspondence")]
pub enum CorrespondenceFeedback {
    Ended { result: &'static str, ending: GameEnding },
    SendEnding { result: &'static str, ending: GameEnding },
    ConflictingLink,
    SendMove { color: Color },
    OwnTurn { color: Color },
    DrawOffered { color: Color },
}

/// Fails unless `code` holds a game with no errors.
pub fn decode_link(code: &str) -> Result<Game, LinkError> {
    let entry = pgn::read_all(&link::unpack(code)?).pop().filter(|entry| entry.error.is_none());
    entry.map(|entry| entry.game).ok_or(LinkError::Damaged)
}

pub fn create_game(id: &str) -> Game {
    let mut game = Game::new(Default::default());
    game.tags.set("Event", "Game by link");
    game.tags.set(ID_TAG, id);
    game
}

pub fn get_game_id(game: &Game) -> &str {
    game.tags.get(ID_TAG).unwrap_or_default()
}

fn is_finished(game: &Game) -> bool {
    game.result() != "*"
}

fn get_turn(game: &Game) -> Color {
    game.tree[game.tree.end_of(Tree::ROOT)].position.turn()
}

/// The side that made the last move, resigned, or accepted a draw.
fn get_last_actor(game: &Game) -> Color {
    let has_ended_without_move = is_finished(game) && game.tree.status(game.tree.end_of(Tree::ROOT)) == Status::Ongoing;
    if has_ended_without_move { get_turn(game) } else { !get_turn(game) }
}

/// Returns the side that the sender of `linked` addresses.
pub fn get_recipient(linked: &Game) -> Color {
    !get_last_actor(linked)
}

fn format_draw_offer(offerer: Option<Color>) -> &'static str {
    offerer.map_or("-", |color| color.fold_wb("White", "Black"))
}

fn read_draw_offer(game: &Game) -> DrawOffer {
    let value = game.tags.get(DRAW_OFFER_TAG);
    DrawOffer::new(Color::ALL.into_iter().find(|color| value == Some(format_draw_offer(Some(*color)))))
}

/// Returns how `game` relates to `other`, by starting position, main line and result.
pub fn compare_games(game: &Game, other: &Game) -> Relation {
    let (start, moves) = game.tree.history(game.tree.end_of(Tree::ROOT));
    let (other_start, other_moves) = other.tree.history(other.tree.end_of(Tree::ROOT));
    if start.fen() != other_start.fen() {
        Relation::Diverged
    } else if moves == other_moves && game.result() == other.result() {
        Relation::Same
    } else if moves.starts_with(&other_moves) && !is_finished(other) {
        Relation::Later(moves.len() - other_moves.len())
    } else if other_moves.starts_with(&moves) && !is_finished(game) {
        Relation::Earlier
    } else {
        Relation::Diverged
    }
}

#[derive(Clone, Debug)]
pub struct CorrespondenceGame {
    state: GameInProgress,
    side: Color,
    is_side_known: bool,
    conflict: Option<LinkConflict>,
}

impl CorrespondenceGame {
    /// `is_own_link` is true if this browser tab is known to have created the link.
    pub fn open_link(linked: Game, stored: Option<&PlayerCopy>, is_own_link: bool) -> CorrespondenceGame {
        let sender = get_last_actor(&linked);
        let relation = stored.map(|stored| compare_games(&linked, &stored.game));
        let stored_side = stored.and_then(|stored| stored.side);
        let is_reply = matches!(relation, Some(Relation::Later(0 | 1))) && stored_side != Some(sender);
        let conflict = match relation {
            Some(Relation::Earlier) => Some(LinkConflict::Outdated),
            Some(Relation::Diverged) => Some(LinkConflict::Diverged),
            Some(Relation::Later(_)) if !is_reply && !is_own_link => Some(LinkConflict::HasUnknownMoves),
            _ => None,
        };
        CorrespondenceGame {
            state: GameInProgress::new(linked, None, 0),
            side: stored_side.unwrap_or(if is_own_link { sender } else { !sender }),
            is_side_known: stored_side.is_some() || is_own_link || is_reply,
            conflict,
        }
    }

    pub fn get_game(&self) -> &Game {
        &self.state.game
    }

    pub fn get_side(&self) -> Color {
        self.side
    }

    pub fn get_conflict(&self) -> Option<LinkConflict> {
        self.conflict
    }

    /// The copy to store. Returns `None` if the link conflicts with the stored copy.
    pub fn create_copy(&self) -> Option<PlayerCopy> {
        let side = self.is_side_known.then_some(self.side);
        self.conflict.is_none().then(|| PlayerCopy { game: self.get_game().clone(), side })
    }

    /// Whether the player acted last, and so has a link to send.
    pub fn has_link_to_send(&self) -> bool {
        self.conflict.is_none() && get_last_actor(self.get_game()) == self.side
    }

    pub fn can_move(&self) -> bool {
        self.conflict.is_none() && !is_finished(self.get_game()) && get_turn(self.get_game()) == self.side
    }

    pub fn is_draw_offered(&self) -> bool {
        self.can_move() && read_draw_offer(self.get_game()).is_offered_to(self.side)
    }

    /// Whether the side is only inferred from the link, which may be the player's own from another device.
    pub fn can_switch_side(&self) -> bool {
        !self.is_side_known && self.can_move() && self.state.get_ply_count() > 0
    }

    pub fn get_feedback(&self) -> CorrespondenceFeedback {
        let color = self.side;
        match self.state.get_ending().cloned() {
            Some(ending) if self.has_link_to_send() => {
                CorrespondenceFeedback::SendEnding { result: ending.get_result(), ending }
            }
            Some(ending) => CorrespondenceFeedback::Ended { result: ending.get_result(), ending },
            None if self.conflict.is_some() => CorrespondenceFeedback::ConflictingLink,
            None if self.has_link_to_send() => CorrespondenceFeedback::SendMove { color },
            None if self.is_draw_offered() => CorrespondenceFeedback::DrawOffered { color },
            None => CorrespondenceFeedback::OwnTurn { color },
        }
    }

    pub fn switch_side(&mut self) {
        if self.can_switch_side() {
            self.side = !self.side;
            self.is_side_known = true;
        }
    }

    /// Plays on from a conflicting link. Unless the link continues the stored copy, it becomes a separate game with
    /// the id `new_game_id`, so that the stored copy is kept.
    pub fn accept_conflicting_link(&mut self, new_game_id: &str) {
        if let Some(LinkConflict::Outdated | LinkConflict::Diverged) = self.conflict.take() {
            self.state.game.tags.set(ID_TAG, new_game_id);
        }
    }

    /// Returns `false`, and changes nothing, if `action` is not allowed.
    pub fn apply_action(&mut self, action: CorrespondenceAction) -> bool {
        let mut draw_offer = read_draw_offer(self.get_game());
        match action {
            _ if !self.can_move() => return false,
            CorrespondenceAction::Move { played, offers_draw } if self.state.get_position().is_legal(played) => {
                self.state.play_move(played, 0);
                draw_offer.decline_offer(self.side);
                if offers_draw {
                    draw_offer.offer_or_accept(self.side, &mut self.state, 0);
                }
            }
            CorrespondenceAction::AcceptDraw if self.is_draw_offered() => {
                draw_offer.offer_or_accept(self.side, &mut self.state, 0)
            }
            CorrespondenceAction::Resign => self.state.resign(self.side, 0),
            CorrespondenceAction::Move { .. } | CorrespondenceAction::AcceptDraw => return false,
        }
        let offerer = draw_offer.get_offerer().filter(|_| !self.state.is_over());
        self.state.game.tags.set(DRAW_OFFER_TAG, format_draw_offer(offerer));
        self.is_side_known = true;
        true
    }
}
