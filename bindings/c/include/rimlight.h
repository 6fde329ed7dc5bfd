/* rimlight for C and C++. Generated from bindings/c/src by cbindgen.
 *
 * - A function that returns a status changes nothing and leaves its outputs alone if it fails, unless it says otherwise.
 *   rimlight_error() then tells why.
 * - Text is UTF-8 and ends in a zero. A pointer may be null only where that is said; any other must be valid.
 * - What a function hands out belongs to the RimlightUi, and lasts until that function is next called on it.
 * - A RimlightUi may be used from any thread, by one at a time.
 */

#ifndef RIMLIGHT_H
#define RIMLIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Blends the nodes over the picture that the buffer holds, in place of the background. It needs four bytes a pixel, and no rotation.
#define RIMLIGHT_OVER 1

// Never reads the buffer, and writes only finished pixels to it. That suits a screen's own memory.
#define RIMLIGHT_WRITE_ONLY 2

// Does not wait for large pictures, and leaves out nodes that cost too much, with an `error` event in place of a failure.
#define RIMLIGHT_LIVE 4

// A pointer or a key goes down.
#define RIMLIGHT_PRESS 1

// A pointer or a key comes up.
#define RIMLIGHT_RELEASE 2

// A pointer moves.
#define RIMLIGHT_MOVE 3

// A pointer's press ends with no release, and so with no click.
#define RIMLIGHT_CANCEL 4

// A key that is held repeats.
#define RIMLIGHT_REPEAT 5

// The mouse, and its main button. A finger is a number from 0 up.
#define RIMLIGHT_MOUSE -1

// The mouse's right button.
#define RIMLIGHT_RIGHT_BUTTON -2

// The mouse's middle button.
#define RIMLIGHT_MIDDLE_BUTTON -3

// Shift is held.
#define RIMLIGHT_SHIFT 1

// Control is held.
#define RIMLIGHT_CONTROL 2

// Alt is held.
#define RIMLIGHT_ALT 4

// Command, or the Windows key, is held.
#define RIMLIGHT_META 8

// A scene, with its files and the events that have not been polled.
typedef struct RimlightUi RimlightUi;

// What came of a call: `RIMLIGHT_OK`, or else the sort of thing that went wrong.
typedef int32_t RimlightStatus;

// A buffer to draw into. Each field after `height` may be left 0.
typedef struct RimlightTarget {
    // Its rows, from the top.
    uint8_t *pixels;
    // How many bytes those are in all.
    size_t length;
    // The name of its format, such as `xrgb8888` or `rgb565`. Bytes of red, green, blue and premultiplied alpha are `abgr8888`.
    const char *format;
    // Its width in pixels. Its size becomes the screen's.
    uint32_t width;
    // Its height in pixels.
    uint32_t height;
    // The bytes from the start of one row to that of the next, or 0 for no padding.
    size_t stride;
    // How many frames ago this scene drew what it holds: 1 for the last frame, 2 if two buffers take turns, and 0 to repaint all.
    uint32_t age;
    // The degrees by which the picture is turned clockwise in it: 0, 90, 180 or 270.
    uint32_t rotation;
    // A sum of `RIMLIGHT_OVER`, `RIMLIGHT_WRITE_ONLY` and `RIMLIGHT_LIVE`.
    uint32_t flags;
    // For a buffer of four bytes a pixel, the name of a panel's format whose look it is to have.
    const char *preview;
} RimlightTarget;

// A rectangle of pixels, from the top left.
typedef struct RimlightRect {
    // Its left edge.
    int32_t x;
    // Its top edge.
    int32_t y;
    // Its width.
    uint32_t width;
    // Its height.
    uint32_t height;
} RimlightRect;

// What the scene wants of the program's loop.
typedef struct RimlightState {
    // The seconds until it changes by itself, or -1 if it never does. Until then, only input or a step needs the loop.
    double deadline;
    // The screen's width in pixels: that of the last frame, or at first the scene's own.
    uint32_t width;
    // The screen's height.
    uint32_t height;
    // Where the caret is, for an input method. It is empty unless the focus is in something that takes text.
    struct RimlightRect caret;
    // What the mouse should look like, by its name in CSS.
    const char *cursor;
    // What the caret's field takes, for a keyboard on the screen: `text`, `number`, `pin`, `password` or `none`.
    const char *input_mode;
    // Whether the next frame would differ from the last.
    bool needs_frame;
    // Whether a step, or the user, has asked to end.
    bool has_quit;
} RimlightState;

// It is done.
#define RIMLIGHT_OK 0

// An argument, a scene, a step, a font or a picture is not valid.
#define RIMLIGHT_INVALID 1

// A file could not be read.
#define RIMLIGHT_IO 2

// A scene, a step or a frame is past the limit of work.
#define RIMLIGHT_OVERLOADED 3

// The library has a fault. The scene is lost, and calls fail so until another is loaded.
#define RIMLIGHT_FAULT 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why the last call on this thread that failed did so, on one line that starts with `file:line:column` if it has a place. It is never
// null, and lasts until the next failure there.
const char *rimlight_error(void);

// The same as the JSON of the event `error`, with `message`, and with `file`, `line` and `column` if it has a place.
const char *rimlight_error_event(void);

// Draws a frame, and gives the `count` rectangles of the buffer that it has repainted. `damage` and `count` may be null. If the frame is
// past the limit of work, or a picture cannot be decoded, the buffer may have changed.
RimlightStatus rimlight_draw(struct RimlightUi *ui,
                             const struct RimlightTarget *target,
                             const struct RimlightRect **damage,
                             size_t *count);

// Presses, releases, moves or cancels a pointer, at a point in the upright screen's pixels. `used`, unless it is null, is told whether the
// scene took the input, so that a game can pass the rest to its world.
RimlightStatus rimlight_pointer(struct RimlightUi *ui,
                                uint32_t action,
                                int32_t pointer,
                                float x,
                                float y,
                                bool *used);

// Scrolls by so many pixels, rightwards and downwards, with the mouse at `x` and `y`.
RimlightStatus rimlight_wheel(struct RimlightUi *ui, float x, float y, float by_x, float by_y, bool *used);

// Presses, repeats or releases the key with this W3C name, such as `a`, `Enter` or `ArrowLeft`. `modifiers` is the sum of those that are
// held. `text` is what it types: null for its name if that is one character, and empty for nothing.
RimlightStatus rimlight_key(struct RimlightUi *ui,
                            uint32_t action,
                            const char *name,
                            uint32_t modifiers,
                            const char *text,
                            bool *used);

// Types text that came with no key, as from an input method.
RimlightStatus rimlight_type(struct RimlightUi *ui, const char *text, bool *used);

// Gives the text on the scene's clipboard, as after the user has copied. The step `clipboard` puts text there.
RimlightStatus rimlight_clipboard(struct RimlightUi *ui, const char **text);

// The library's version, such as `1.2.0`.
const char *rimlight_version(void);

// Makes one with an empty scene, for `rimlight_free` to end.
RimlightStatus rimlight_new(struct RimlightUi **ui);

// Frees it, with all that it has handed out. Null is left alone.
void rimlight_free(struct RimlightUi *ui);

// Copies a file into its memory, in place of any at that path. From the first such call on, a scene that is loaded reads these files
// and never the disk, as do its steps.
RimlightStatus rimlight_add_file(struct RimlightUi *ui,
                                 const char *path,
                                 const uint8_t *bytes,
                                 size_t length);

// Loads a `.toml` or `.json` scene in place of the last, with a clock and a screen of its own. Paths in it are relative to the file.
RimlightStatus rimlight_load(struct RimlightUi *ui,
                             const char *path);

// The same from TOML text. Paths in it are relative to the current directory.
RimlightStatus rimlight_load_toml(struct RimlightUi *ui, const char *scene);

// The same from JSON text.
RimlightStatus rimlight_load_json(struct RimlightUi *ui, const char *scene);

// Copies a font into the scene that is loaded, as if from a file called `name`. Text can name it by that or by its family, and falls
// back on it for characters that its own fonts lack.
RimlightStatus rimlight_load_font(struct RimlightUi *ui,
                                  const char *name,
                                  const uint8_t *bytes,
                                  size_t length);

// Allows or forbids installed fonts for the scene that is loaded. Without them, it looks the same on every machine.
RimlightStatus rimlight_set_system_fonts(struct RimlightUi *ui, bool allowed);

// Plays a step in JSON, such as `{"set": "price", "text": "4.20"}`, or an array of steps, whole or not at all.
RimlightStatus rimlight_step(struct RimlightUi *ui, const char *step);

// Sets a key of a node to a text, which needs no quoting.
RimlightStatus rimlight_set_text(struct RimlightUi *ui, const char *id, const char *key, const char *value);

// Sets a key of a node to a number, whatever the C locale would print for it.
RimlightStatus rimlight_set_number(struct RimlightUi *ui, const char *id, const char *key, double value);

// Sets a key of a node to true or false.
RimlightStatus rimlight_set_bool(struct RimlightUi *ui, const char *id, const char *key, bool value);

// Sets the scene's data at a path, such as `basket[0].name`, to a text.
RimlightStatus rimlight_set_data_text(struct RimlightUi *ui, const char *path, const char *value);

// The same for a number.
RimlightStatus rimlight_set_data_number(struct RimlightUi *ui, const char *path, double value);

// Gives the JSON of a key of a node, or if `key` is null, an object of all its keys. The key `data` of `root` is the scene's data.
RimlightStatus rimlight_get(struct RimlightUi *ui,
                            const char *id,
                            const char *key,
                            const char **value);

// Gives the JSON of the oldest event that has not been polled, such as `{"event":"clicked","id":"buy"}`, or null if there is none.
RimlightStatus rimlight_poll_event(struct RimlightUi *ui,
                                   const char **event);

// Moves the scene's clock on, by up to 10,000,000 seconds. It reads no clock itself.
RimlightStatus rimlight_advance(struct RimlightUi *ui, double seconds);

// Sets the date and the time of day: the seconds since 1970, and how many the local time is ahead of UTC. They then run with the clock.
RimlightStatus rimlight_set_now(struct RimlightUi *ui,
                                double unix_seconds,
                                int32_t offset);

// Brings the scene up to date without drawing it, and tells how it stands.
RimlightStatus rimlight_update(struct RimlightUi *ui, struct RimlightState *state);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIMLIGHT_H */
