### The steps of a reviewed game's walk-through.

walk-title = { $class }: { $move_name }
walk-retry = You played { $san } here. **Find a better move.**
walk-retry-success = That is better than the move in the game.
walk-explanation-title = Why { $san } went wrong
walk-find-mate = Your opponent had just gone wrong. You saw the mate.
walk-find-material = Your opponent had just gone wrong. You saw that there was material to win.
walk-find-other = Your opponent had just gone wrong. This is the engine's choice too.

judgement-allowed = { $explanation } { $better_move } was better.
judgement-missed = { $explanation }
judgement-unexplained = There is no simple reason, but { $better_move } was better.
judgement-find = The best answer to your opponent's mistake.
