#ifndef gpudistance_app_ImageCommand_h
#define gpudistance_app_ImageCommand_h

#include "Commands/Shared/Command.h"
#include "Input/LabelInput.h"

namespace gpudistance::app
{
/** What a command makes of an image. */
struct Result
{
  Volume image;
  /** Whether the image holds the input's labels, and so keeps their names and colours. Otherwise it holds measurements.
   */
  bool holdsLabels = false;
  /** The caption of the preview. */
  std::string title{};
  /** The distances that the preview shows in place of an image that cannot be drawn, such as one of vectors. */
  std::optional<Volume> shown{};
  Report report{ Backend::CPU };

  /** Adds the report of one of several engine calls. Warnings that differ only in the axes that they name are merged.
   */
  void
  AddReport(const Report & part);
};

/** What Process() did. */
struct Outcome
{
  Backend backend;
  /** The image's size, the back end and the times, for `--verbose`. */
  std::string summary;
};

/** The base of the commands that turn one image file into another. It checks the files and the memory, reads the input,
 * and writes the output and the preview. A command supplies its options, Describe(), Call() and Compute(). */
class ImageCommand : public Command
{
public:
  using Command::Command;

  void
  Run(Console & console) override;

  /** Reads, computes and writes. It checks the paths, the format and the memory before it reads any pixels. Throws
   * Failure. */
  Outcome
  Process(const Reporter & reporter);

  Path inputFile;
  Path outputFile;
  std::optional<Path> previewFile;

protected:
  /** Adds IN, OUT, `--label` and the other options that all these commands share. */
  void
  AddImageOptions(const char * labelHelp = "Take only these labels, by number or name, together as the foreground.");

  /** Is called once the input's header is known, for options whose meaning depends on the file. */
  virtual void
  Prepare(const Reader & /*reader*/)
  {
  }

  /** Describes the result for an image like `labels`. Its volumes have no pixels. */
  [[nodiscard]] virtual Result
  Describe(const Volume & labels) const = 0;

  /** Calls the engine to fill the result's volumes. In a dry run, which finds the memory needed, they have no pixels.
   */
  [[nodiscard]] virtual Report
  Call(const View & labels, const Result & result, const Context & context) const = 0;

  /** Warns if there is nothing to work on, and makes the result, usually with Measure(). */
  virtual Result
  Compute(LabelInput & input, const Reporter & reporter) = 0;

  /** Allocates the result and fills it with Call(). Unless the labels are merged, each layer of a segmentation gets a
   * call of its own: labels then return to their layer, and of several measurements a voxel keeps the greatest. */
  [[nodiscard]] Result
  Measure(const LabelInput & input, const Reporter & reporter) const;

  /** Fills the result for the labels of the image, or of one of its layers. */
  using Filler = std::function<Report(const Volume & labels, const Result & result, const Context & context)>;

  /** The same, with `fill` in the place of Call(), for a command that looks at each layer's labels or result. */
  [[nodiscard]] Result
  Measure(const LabelInput & input, const Reporter & reporter, const Filler & fill) const;

  /** The memory that the input, the result and the engine's scratch take together. */
  [[nodiscard]] double
  BytesNeeded(const LabelInput & input) const;

  /** A caption for a preview of lengths, which names their unit. */
  [[nodiscard]] std::string
  WithUnit(const std::string & title, const Volume & labels) const;

private:
  /** Checks that the outputs can be written, and returns all the files that they consist of. */
  [[nodiscard]] std::vector<Path>
  CheckOutputs() const;

  /** Describes the result for the whole input, which keeps its layers if it holds labels that are not merged. */
  [[nodiscard]] Result
  DescribeWhole(const LabelInput & input) const;

  void
  WriteOutputs(const LabelInput & input, const Result & result, const Reporter & reporter) const;

  bool m_Compress = false;
  bool m_Verbose = false;
};
} // namespace gpudistance::app

#endif
