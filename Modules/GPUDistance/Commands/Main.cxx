#include "Commands/Program.h"

int
main(int argc, char ** argv)
{
  return gpudistance::app::Run(argc, argv);
}
