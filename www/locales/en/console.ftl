### The console page. The diagnostics of commands stay English.

console-replace-scenario = Replace the scenario below?
