/* Loads a scene, plays the steps on standard input with a frame after each, and writes the last frame's bytes to standard output:
 * `draw SCENE [PREVIEW]`. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>

#include <rimlight.h>

static void check(RimlightStatus status) {
    if (status != RIMLIGHT_OK) {
        fprintf(stderr, "%s\n", rimlight_error());
        exit(1);
    }
}

/* Returns whether the scene goes on. */
static bool draw(RimlightUi *ui, RimlightTarget *target) {
    RimlightState state;
    check(rimlight_update(ui, &state));
    target->age = state.width == target->width && state.height == target->height;
    target->width = state.width;
    target->height = state.height;
    target->length = (size_t)4 * state.width * state.height;
    target->pixels = realloc(target->pixels, target->length);
    check(rimlight_draw(ui, target, NULL, NULL));
    return !state.has_quit;
}

int main(int count, char **words) {
    RimlightUi *ui;
    RimlightTarget target = {.format = count > 2 ? "xbgr8888" : "abgr8888", .preview = words[2]};
    check(rimlight_new(&ui));
    check(rimlight_load(ui, words[1]));
    check(rimlight_set_system_fonts(ui, false));
    char *line = NULL;
    size_t room = 0;
    while (draw(ui, &target) && getline(&line, &room, stdin) > 0) {
        check(rimlight_step(ui, line));
    }
    fwrite(target.pixels, 1, target.length, stdout);
    free(line);
    free(target.pixels);
    rimlight_free(ui);
    return 0;
}
