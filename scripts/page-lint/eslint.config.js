import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        languageOptions: {sourceType: "script"},
        rules: {
            "no-undef": "off",
            "no-unused-vars": ["error", {vars: "local"}],
            "eqeqeq": "error",
            "max-len": ["error", 120],
            "no-var": "error",
            "prefer-const": "error",
            "semi": "error",
            "no-restricted-properties":
                ["error", {property: "innerHTML", message: "Names from a scene must stay text."}],
        },
    },
];
