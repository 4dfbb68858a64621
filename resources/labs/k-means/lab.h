#pragma once

// Each part is from 0 to 255.
struct Colour {
  int red;
  int green;
  int blue;
};
