// The page's elements, its log and its notices. All text goes in as text.

import type { UiEvent } from "../js/index.js";

const MOST_EVENTS = 300;
const LONGEST_EVENT = 2000;
const NOTICE_MILLISECONDS = 7000;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Node[]
): HTMLElementTagNameMap[K] {
  const own = Object.assign(document.createElement(tag), properties);
  own.append(...children);
  return own;
}

export function fill(select: HTMLSelectElement, options: (readonly [value: string, label: string])[]): void {
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
}

export function log(event: UiEvent): void {
  const list = element("log");
  const isMessage = event.event === "error" || event.event === "warning";
  const text = isMessage ? `${event.event}: ${String(event.message)}` : JSON.stringify(event);
  const textContent = text.length > LONGEST_EVENT ? `${text.slice(0, LONGEST_EVENT)}…` : text;
  list.append(make("li", { textContent, className: isMessage ? event.event : "" }));
  if (list.childElementCount > MOST_EVENTS) list.firstElementChild?.remove();
  requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
}

let noticeTimer: ReturnType<typeof setTimeout> | undefined;

export function notify(text: string): void {
  element("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (element("notice").textContent = ""), NOTICE_MILLISECONDS);
}

/** Calls back with files that are dropped anywhere, or picked. */
export function onFiles(take: (files: File[]) => void): void {
  const picker = element<HTMLInputElement>("picker");
  element("add").onclick = () => picker.click();
  picker.onchange = () => {
    take([...(picker.files ?? [])]);
    picker.value = "";
  };
  // These come before the editor's own, which would paste a file's bytes.
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take([...event.dataTransfer.files]);
    };
    addEventListener(name, listener, { capture: true });
  }
}

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
