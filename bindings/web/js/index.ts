export { RimlightError, type ModuleSource } from "./instance.js";
export { Ui } from "./ui.js";
export type { Frame, Json, Modifier, Pointer, Rect, State, Step, UiEvent } from "./ui.js";
export { View, type ViewOptions } from "./view.js";
