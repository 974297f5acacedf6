### The frame, and the loading of pages and files.

route-newer = Reload the page to update, or ask the sender for the FEN.
route-unknown = The address may have been cut short or mistyped.
chunk-error = Check your connection, then reload.

fetch-error-not-found = The site has no file { $path }.
fetch-error-failed = { $path } could not be loaded. Check your connection, then reload the page.

content-diagnostic = { $path }, { $diagnostic }
content-id-mismatch = { $path } has the id “{ $id }”. A file's name and its id must match.
content-not-found = { $is_quiz ->
    [true] There is no quiz called “{ $id }”.
   *[false] There is no lesson called “{ $id }”.
}
