### Storage failures and their causes.

storage-error-blocked = This browser does not let Tabiya save.
storage-error-quota-exceeded = The browser's storage is full, so make some room on this device.
storage-error-newer-format = It comes from a newer Tabiya, and is kept as it is. Reload the page to update.
storage-error-conflict = Another tab was changing it.
storage-error-corrupt = The saved item { $item } is damaged ({ $cause }).
storage-error-failed = The browser's storage failed ({ $cause }).

storage-read-failed = It could not be read, and nothing has been changed. { $cause }
storage-reload = Reload the page to try again.
storage-history-unchanged = It has not been changed or erased. { $cause }
storage-unreadable-item = Something saved here cannot be shown.
storage-unreadable-setting = A setting could not be read.
storage-unsaved-progress = Your latest progress could not be saved.
storage-unsaved-game = Your game could not be saved.
storage-unsaved-draft = Your draft could not be saved.
storage-unsaved-lesson = The lesson or homework could not be saved.
storage-unsaved-setting = Your latest setting or text could not be saved.
storage-export-failed = The games were not exported.

storage-durability-persistent = This browser has agreed to keep your progress until you clear it yourself.
storage-durability-best-effort = This browser may erase your progress if the device runs short of space.
storage-durability-seven-days = Safari erases your progress after seven days without a visit. Tabiya on the Home Screen keeps it, but starts empty: save a backup first.
