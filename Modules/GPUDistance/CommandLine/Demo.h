#ifndef gpudistance_app_Demo_h
#define gpudistance_app_Demo_h

#include "Jobs/Job.h"

namespace gpudistance::app
{
/** Writes a phantom into `folder`, which it makes, and returns the job that draws its signed distance map there.
 * `measurement` gives the back end and the threads. Where no back end is named, it is CUDA if that can run. */
Job
PrepareDemo(const Path & folder, const Measurement & measurement);
} // namespace gpudistance::app

#endif
