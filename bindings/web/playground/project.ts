// A scene with its files and its panel, and the link that holds those.

export interface Project {
  /** The example that it began as, if any. */
  example: string;
  /** The path of the scene. */
  main: string;
  /** The files that can be edited. Beside them are those of its example, and any that have been dropped. */
  texts: Record<string, string>;
  /** As `800x480`, or empty to fill the pane. */
  size: string;
  /** Empty for full colour. */
  format: string;
}

export interface Example extends Project {
  title: string;
  /** In Base64. */
  binaries: Record<string, string>;
}

/** A few kilobytes of a link could otherwise unpack to fill the memory. */
const MOST_BYTES = 4 << 20;

export const isText = (path: string): boolean => /\.(toml|jsonl?|ftl|svg)$/i.test(path);

export const isScene = (path: string): boolean => /\.(toml|json)$/i.test(path);

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/** The part of a link after `#`. A browser sends that to no server. Of an example's files, it has the scene and those that differ. */
export async function toLink(project: Project, example?: Example): Promise<string> {
  const differs = ([path, text]: [string, string]): boolean => path === project.main || example?.texts[path] !== text;
  const { example: name, main, size, format } = project;
  const held = {
    example: name,
    main,
    size,
    format,
    texts: Object.fromEntries(Object.entries(project.texts).filter(differs)),
  };
  const packed = new Blob([JSON.stringify(held)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(link: string): Promise<unknown> {
  let length = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((length += chunk.length) > MOST_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const stream = new Blob([fromBase64(link)]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(stream.pipeThrough(counter)).json();
  } catch {
    throw new Error(length > MOST_BYTES ? "it holds more than 4 MiB" : "it is damaged or cut short");
  }
}

export async function fromLink(link: string): Promise<Project> {
  const { example, main, texts, size, format } = Object(await unpack(link)) as Project;
  const words = [example, main, size, format, ...Object.values(Object(texts) as object)];
  if (words.some((word) => typeof word !== "string") || !Object.hasOwn(Object(texts) as object, main)) {
    throw new Error("it holds no scene");
  }
  return { example, main, texts, size, format };
}
