// hwy::Prefetch() is in base.h.
#include "base.h"
