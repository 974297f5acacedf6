//! The authoritative state of one room.

use tabiya_chess::{Color, GameInProgress, Position, notation, pgn::Game, prelude::*};
use tabiya_messages::Localize;

use super::protocol::{RoomAction, RoomError, RoomRequest, RoomSnapshot, RoomTerms};
use crate::{ClockSetting, DrawOffer};

#[derive(Clone, Debug)]
pub struct Room {
    game: GameInProgress,
    host_color: Color,
    host_secret: String,
    guest_secret: Option<String>,
    draw_offer: DrawOffer,
    version: u64,
}

impl Room {
    pub fn new(terms: RoomTerms, host_secret: String, now: u64) -> Room {
        let mut record = Game::new(Position::default());
        record.tags.set("Event", "Live game");
        let clock = ClockSetting::new(terms.minutes, terms.increment_seconds).create_clock();
        Room {
            game: GameInProgress::new(record, clock, now),
            host_color: Color::from_white(terms.host_is_white),
            host_secret,
            guest_secret: None,
            draw_offer: DrawOffer::default(),
            version: 0,
        }
    }

    /// Returns `None` for a spectator.
    fn find_player_color(&self, secret: &str) -> Option<Color> {
        if secret == self.host_secret {
            Some(self.host_color)
        } else {
            (self.guest_secret.as_deref() == Some(secret)).then_some(!self.host_color)
        }
    }

    /// Makes the first visitor other than the host the guest, then applies `request.action`.
    pub fn handle_request(&mut self, request: &RoomRequest, now: u64) -> Result<(), RoomError> {
        if self.guest_secret.is_none() && request.secret != self.host_secret {
            self.guest_secret = Some(request.secret.clone());
            self.version += 1;
        }
        let Some(action) = &request.action else { return Ok(()) };
        let color = self.find_player_color(&request.secret).ok_or(RoomError::Spectator)?;
        self.check_flag(now);
        self.apply_action(color, action, now)
    }

    fn check_flag(&mut self, now: u64) {
        self.version += u64::from(self.game.check_flag(now));
    }

    fn apply_action(&mut self, color: Color, action: &RoomAction, now: u64) -> Result<(), RoomError> {
        match action {
            _ if self.game.is_over() => return Ok(()),
            _ if self.guest_secret.is_none() => return Err(RoomError::OpponentAbsent),
            RoomAction::Move(ply_count, _) if *ply_count != self.game.get_ply_count() => return Ok(()),
            RoomAction::Move(..) if color != self.game.get_position().turn() => return Err(RoomError::WrongTurn),
            RoomAction::Move(_, uci) => {
                let played = notation::read(self.game.get_position(), uci)
                    .map_err(|error| RoomError::InvalidMove { error: error.to_message() })?;
                self.game.play_move(played, now);
                self.draw_offer.decline_offer(color);
            }
            RoomAction::Draw => self.draw_offer.offer_or_accept(color, &mut self.game, now),
            RoomAction::Resign => self.game.resign(color, now),
        }
        self.version += 1;
        Ok(())
    }

    /// Returns the time until the room changes without a request, or `None` if no clock is running.
    pub fn get_ms_until_flag(&self, now: u64) -> Option<u64> {
        self.game.clock?.get_ms_until_flag(now)
    }

    /// Also ends the game if the side to move has no time at `now`.
    pub fn create_snapshot(&mut self, secret: &str, now: u64) -> RoomSnapshot {
        self.check_flag(now);
        RoomSnapshot {
            version: self.version,
            pgn: self.game.game.to_pgn(),
            is_white: self.find_player_color(secret).map(Color::is_white),
            is_full: self.guest_secret.is_some(),
            clock: self.game.clock.map(|clock| {
                let remaining_ms = [Color::White, Color::Black].map(|color| clock.get_remaining_ms(color, now));
                (remaining_ms, clock.get_running_side().is_some())
            }),
            white_offers_draw: self.draw_offer.get_offerer().map(Color::is_white),
        }
    }
}
