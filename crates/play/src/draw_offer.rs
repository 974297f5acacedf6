use tabiya_chess::{Color, GameInProgress};

/// The draw-offer rule of every kind of game: an offer stands until the opponent accepts it, declines it or moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawOffer {
    offerer: Option<Color>,
}

impl DrawOffer {
    pub fn new(offerer: Option<Color>) -> DrawOffer {
        DrawOffer { offerer }
    }

    pub fn get_offerer(self) -> Option<Color> {
        self.offerer
    }

    pub fn is_offered_to(self, color: Color) -> bool {
        self.offerer == Some(!color)
    }

    /// Ends `game` in a draw if one is offered to `color`, and otherwise records an offer by `color`.
    /// Does nothing if `game` is over.
    pub fn offer_or_accept(&mut self, color: Color, game: &mut GameInProgress, now: u64) {
        if self.is_offered_to(color) {
            game.agree_draw(now);
        }
        self.offerer = (!game.is_over()).then_some(color);
    }

    /// Declines any offer to `color`. Each move of `color` must call it.
    pub fn decline_offer(&mut self, color: Color) {
        self.offerer.take_if(|offerer| *offerer != color);
    }
}
