// Packing is fast only along an axis whose pixels lie side by side. An image whose rows run along another axis is
// therefore packed in the order of its memory, and only its bits are reordered.
#ifndef gpudistance_steps_Packing_h
#define gpudistance_steps_Packing_h

#include "steps/Executor.h"

namespace gpudistance
{
/** Gives the result of Executor::PackBits(), at about the same speed for every order of the input's axes. It may take
 * one bit of scratch for each voxel while it runs. */
void
PackInMemoryOrder(Executor & executor,
                  const Layout & input,
                  const Selection & selection,
                  const Rows & rows,
                  std::uint32_t * selected);
} // namespace gpudistance

#endif
