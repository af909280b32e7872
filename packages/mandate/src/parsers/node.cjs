// CommonJS, because only `require` loads on first use without making the evaluator asynchronous.
// A hook process starts for every call, and most calls need neither parser.
exports.loadRe2 = () => require("re2js");
exports.loadBash = () => require("unbash");
