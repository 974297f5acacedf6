// The page's script: it starts the WebAssembly module, and defines the functions that the module imports from `tabiya`.
import { parse } from "smol-toml";
import startModule from "wasm-bindgen-glue";

function loadStyles(href) {
  return new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror })));
}

// wasm-split's loader requires the type application/wasm, which some static hosts do not send.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "content-type": "application/wasm" };
  return instantiateStreaming(response.headers.get("content-type") === headers["content-type"] ? response : new Response(response.body, { status: response.status, headers }), imports);
};

globalThis.tabiya = { loadStyles, parseToml: (text) => parse(text, { integersAsBigInt: true }) };
startModule();
