"""The tree-sitter grammar of phrases; `src/` is generated from `grammar.js`."""
