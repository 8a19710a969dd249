import js from '@eslint/js';
import globals from 'globals';

export default [
    js.configs.recommended,
    { rules: { curly: 'error', eqeqeq: 'error', 'prefer-const': 'error', complexity: ['error', 20] } },
    {
        files: ['page/*.js'],
        languageOptions: { globals: { ...globals.browser, THREE: 'readonly' } },
        // Users' text stays text.
        rules: { 'no-restricted-properties': ['error', ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property }))] },
    },
    { files: ['tests/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
