// The one worker script. The messages are defined in crates/protocol, and handled in crates/worker.
import init, { handle_message } from "./tabiya-worker.js";

const ready = init();
// A reported error reaches the page as the worker's `error` event.
ready.catch(reportError);

onmessage = ({ data }) => ready.then(() => handle_message(data)).catch(reportError);
