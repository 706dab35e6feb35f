#ifndef gpudistance_app_ReshapeCommand_h
#define gpudistance_app_ReshapeCommand_h

#include "Commands/Shared/ImageCommand.h"
#include "Support/Box.h"

namespace gpudistance::app
{
/** What a command does to one segment. Its functions get the segment alone, in an image of a box around it. */
struct SegmentChange
{
  /** Calls the engine to fill `changed`. */
  std::function<Report(std::int64_t label, const View & alone, const View & changed, const Context & context)> call;
  /** Enlarges the box until it holds the result. A change that stays inside the bounding box needs none. */
  std::function<Box(std::int64_t label, const Box & box, const Volume & alone)> withRoom{};
  /** Whether the segments that were not chosen lose the voxels that the chosen ones come to cover. */
  bool overwrites = false;
};

/** The base of the commands that change the shape of labels. */
class ReshapeCommand : public ImageCommand
{
public:
  using ImageCommand::ImageCommand;

  /** Refuses a chosen number that is the background. */
  void
  CheckOptions() override;

protected:
  /** Refuses a chosen name that is the background. */
  void
  Prepare(const Reader & reader) override;

  /** Whether segments go into a segmentation, in which they may overlap and need not stop where they meet. */
  [[nodiscard]] bool
  MayOverlap(const LabelInput & input) const;

  /** Changes each chosen segment as if it were alone, so it does not matter which segments share a layer. Segments that
   * come to overlap move to other layers. */
  [[nodiscard]] Result
  ChangeEachSegment(LabelInput & input, const Reporter & reporter, const SegmentChange & change) const;
};
} // namespace gpudistance::app

#endif
