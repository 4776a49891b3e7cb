// What a training thread can be asked to do.
export { fitGlm } from "../glm.js";
export { boost } from "./boost.js";
export { boost as default } from "./boost.js";
export { fitRegressor } from "../regression/regressor.js";
