#include "CommandLine/Run.h"

int
main(int argc, char ** argv)
{
  return gpudistance::app::Run(argc, argv);
}
