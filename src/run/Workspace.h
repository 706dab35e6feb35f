// A call's scratch, and its copies of the images that the back end cannot reach where they are.
#ifndef gpudistance_run_Workspace_h
#define gpudistance_run_Workspace_h

#include "steps/Executor.h"
#include "base/System.h"

namespace gpudistance
{
class Workspace
{
public:
  explicit Workspace(Executor & executor)
    : m_Executor(executor)
  {
  }

  /** Scratch that lasts as long as the workspace. */
  template <typename T>
  T *
  Keep(std::int64_t count)
  {
    return static_cast<T *>(m_Scratch.emplace_back(m_Executor.Allocate(count * sizeof(T))).get());
  }

  /** A dense image of `like`'s size, in scratch that lasts as long as the workspace. */
  Layout
  KeepImage(const Layout & like, PixelType type)
  {
    void * const pixels = Keep<std::byte>(like.count * static_cast<std::int64_t>(PixelBytes(type)));
    return DenseLayout(like, pixels, type, m_Executor.OwnMemory());
  }

  /** A copy of some plain structs, in such scratch. */
  template <typename T>
  T *
  Upload(const std::vector<T> & values)
  {
    T * const copy = Keep<T>(static_cast<std::int64_t>(values.size()));
    m_Executor.CopyTable(values.data(), copy, values.size() * sizeof(T));
    return copy;
  }

  /** The reverse. */
  template <typename T>
  std::vector<T>
  Download(const T * from, std::size_t count)
  {
    std::vector<T> values(count);
    m_Executor.CopyTable(from, values.data(), count * sizeof(T));
    return values;
  }

  [[nodiscard]] bool
  Reaches(const Layout & image, bool needsDense) const
  {
    return image.memory == m_Executor.OwnMemory() && (image.dense || !needsDense);
  }

  /** The image where the back end can read it. */
  Layout
  Input(const Layout & image, bool needsDense)
  {
    if (Reaches(image, needsDense))
      return image;
    const Layout copy = KeepImage(image, image.type);
    m_Executor.Import(image, copy.data);
    return copy;
  }

  /** Spares a fresh output most of its page faults. */
  static void
  Prepare(const Layout & output)
  {
    if (output.memory == Memory::Host && output.dense && output.data != NoPixels())
      PreferLargePages(output.data, output.DenseBytes());
  }

  /** Where the back end can write the image. Deliver() then brings it to its place. */
  Layout
  Output(const Layout & image, bool needsDense)
  {
    Prepare(image);
    return Reaches(image, needsDense) ? image : KeepImage(image, image.type);
  }

  void
  Deliver(const Layout & written, const Layout & output)
  {
    if (written.data != output.data)
      m_Executor.Export(written.data, written.type, output);
  }

private:
  Executor & m_Executor;
  std::vector<Executor::Scratch> m_Scratch;
};
} // namespace gpudistance

#endif
