// The choice of a target is in base.h.
#include "base.h"
