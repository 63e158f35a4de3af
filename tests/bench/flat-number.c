/* The baseline: the bounded "What is my number?" and nothing else, in flat arrays. Prints the
 * number of worlds left. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  uint16_t numbers[3];
} World;

static size_t
list_worlds(World *worlds, uint16_t max)
{
  size_t n = 0;
  for (uint16_t x = 0; x <= max; x++)
    for (uint16_t y = 0; y <= max; y++) {
      worlds[n++] = (World){{x, y, (uint16_t)abs(x - y)}};
      if (x > 0 && y > 0 && x + y <= max)
        worlds[n++] = (World){{x, y, (uint16_t)(x + y)}};
    }
  return n;
}

/* Keeps the worlds that share what @agent sees with another. */
static size_t
announce_ignorance(World *worlds, size_t n, int agent, uint8_t *sizes, size_t width)
{
  const int first = agent == 0 ? 1 : 0;
  const int second = agent == 2 ? 1 : 2;
  memset(sizes, 0, width * width);
  for (size_t w = 0; w < n; w++)
    sizes[worlds[w].numbers[first] * width + worlds[w].numbers[second]]++;
  size_t n_kept = 0;
  for (size_t w = 0; w < n; w++) {
    const World world = worlds[w];
    worlds[n_kept] = world;
    n_kept += sizes[world.numbers[first] * width + world.numbers[second]] > 1;
  }
  return n_kept;
}

int
main(int argc, char **argv)
{
  const long max = argc == 2 ? strtol(argv[1], NULL, 10) : -1;
  if (max < 0 || max >= UINT16_MAX)
    return EXIT_FAILURE;
  const size_t width = (size_t)max + 1;
  World *worlds = malloc(2 * width * width * sizeof(World));
  uint8_t *sizes = malloc(width * width);
  if (worlds == NULL || sizes == NULL)
    abort();
  size_t n = list_worlds(worlds, (uint16_t)max);
  for (int agent = 0; agent < 3; agent++)
    n = announce_ignorance(worlds, n, agent, sizes, width);
  free(worlds);
  free(sizes);
  return printf("%zu\n", n) < 0;
}
