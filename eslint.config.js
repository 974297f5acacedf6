import typescript from "typescript-eslint";

export default [{ ignores: ["dist", "target", "test-results"] }, ...typescript.configs.recommended];
