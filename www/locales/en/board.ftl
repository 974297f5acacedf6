### What the board says to a screen reader. The first lesson downloads this file.

board-help = Arrow keys move between squares. Enter picks a piece up and puts it down, and Escape lets go. P reads out the position, L the last move, and F flips the board. Shift with Enter, twice, draws an arrow or a circle.

board-flipped = { side-name } is at the bottom.
board-initial-position = The first position.
board-position-after = After { $spoken_move }
board-last-move = Last move: { $spoken_move }
board-no-last-move = No move has been played.
board-selected = Selected the { $piece }. It can go to { $targets }.
board-selected-without-moves = Selected the { $piece }. It has no move.
board-deselected = Nothing is selected.
board-stars = Stars on { $squares }.
board-circle = A { $brush } circle on { $square }.
board-arrow = A { $brush } arrow from { $from } to { $to }.
board-promotion-choice = { CAPITALIZE($role) }

## Items of a square's label, after its name and its piece

board-mark-check = in check
board-mark-target = can move here
board-mark-star = star
board-mark-premove = premove
board-mark-attacked = attacked
board-mark-found = found
