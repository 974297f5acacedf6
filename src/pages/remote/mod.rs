//! Playing a friend who is elsewhere: by sending links, or live in a room.

mod correspondence;
mod invitation;
mod room;
mod stage;

pub use correspondence::CorrespondencePage;
pub use invitation::InvitationPage;
pub use room::RoomPage;
