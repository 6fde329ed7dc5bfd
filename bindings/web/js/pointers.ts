// Passes on a canvas's mouse, fingers and wheel.

import type { Keyboard } from "./keyboard.js";
import type { Pointer, Ui } from "./ui.js";

/** By `MouseEvent.button`, each with its bit in `buttons`. */
const BUTTONS = [
  ["left", 1],
  ["middle", 4],
  ["right", 2],
] as const;
/** CSS pixels, for a wheel that counts in lines. */
const LINE = 16;

/** Where the canvas's pixels lie on the page, inside any border and padding. */
export function contentBox(canvas: HTMLCanvasElement): DOMRect {
  const [box, style] = [canvas.getBoundingClientRect(), getComputedStyle(canvas)];
  const inset = (side: string): number =>
    parseFloat(style.getPropertyValue(`border-${side}-width`)) + parseFloat(style.getPropertyValue(`padding-${side}`));
  const [left, top] = [inset("left"), inset("top")];
  return new DOMRect(box.x + left, box.y + top, box.width - left - inset("right"), box.height - top - inset("bottom"));
}

export function followPointers(ui: Ui, canvas: HTMLCanvasElement, keyboard: Keyboard, signal: AbortSignal): void {
  const listen = <K extends keyof HTMLElementEventMap>(
    name: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ): void => canvas.addEventListener(name, listener, { signal, passive: false });

  const place = (event: MouseEvent): [number, number] => {
    const box = contentBox(canvas);
    return [
      ((event.clientX - box.x) * canvas.width) / box.width,
      ((event.clientY - box.y) * canvas.height) / box.height,
    ];
  };

  // A second button of the mouse comes as a move, so all three events are read alike.
  const pass = (event: PointerEvent): void => {
    keyboard.noteModifiers(event);
    const [name, bit] = BUTTONS[event.button] ?? [];
    const pointer: Pointer = event.pointerType === "touch" ? Math.abs(event.pointerId) : (name ?? "left");
    const action = bit === undefined ? "move" : event.buttons & bit ? "press" : "release";
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
    if (action === "press") keyboard.focus();
    ui.pointer(action, pointer, ...place(event));
    if (action === "release") keyboard.afterGesture();
  };
  for (const name of ["pointerdown", "pointermove", "pointerup"] as const) listen(name, pass);

  listen("pointercancel", (event) => {
    const pointers = event.pointerType === "touch" ? [Math.abs(event.pointerId)] : BUTTONS.map(([name]) => name);
    for (const pointer of pointers) ui.pointer("cancel", pointer, 0, 0);
  });
  listen("pointerleave", (event) => event.pointerType !== "touch" && ui.step({ input: "leave" }));
  listen("wheel", (event) => {
    // With Control, it zooms the page.
    if (event.ctrlKey) return;
    const box = contentBox(canvas);
    const unit = (([1, LINE, box.height][event.deltaMode] ?? 1) * canvas.width) / box.width;
    keyboard.noteModifiers(event);
    if (ui.wheel(...place(event), event.deltaX * unit, event.deltaY * unit)) event.preventDefault();
  });
  // These would take the focus from the keyboard's element, or show the browser's menu over the scene's.
  for (const name of ["mousedown", "contextmenu"] as const) listen(name, (event) => event.preventDefault());

  const { touchAction } = canvas.style;
  canvas.style.touchAction = "none";
  signal.addEventListener("abort", () => (canvas.style.touchAction = touchAction));
}
