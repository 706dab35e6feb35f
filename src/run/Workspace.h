// A workspace owns scratch memory, including copies of the images that the back end cannot reach where they are.
#ifndef gpudistance_run_Workspace_h
#define gpudistance_run_Workspace_h

#include "base/System.h"
#include "steps/Executor.h"

namespace gpudistance
{
class Workspace
{
public:
  explicit Workspace(Executor & executor)
    : m_Executor(executor)
  {
  }

  template <typename T>
  T *
  Keep(std::int64_t count)
  {
    return static_cast<T *>(m_Scratch.emplace_back(m_Executor.Allocate(count * sizeof(T))).get());
  }

  /** One bit for each voxel of the rows, in scratch that lasts as long as the workspace. */
  std::uint32_t *
  KeepBits(const Rows & rows)
  {
    return Keep<std::uint32_t>(rows.TotalWords());
  }

  /** A dense image of `like`'s size, in scratch that lasts as long as the workspace. */
  Layout
  KeepImage(const Layout & like, PixelType type)
  {
    void * const pixels = Keep<std::byte>(like.count * static_cast<std::int64_t>(PixelBytes(type)));
    return DenseLayout(like, pixels, type, m_Executor.OwnMemory());
  }

  /** Copies plain structs from the host into such scratch. */
  template <typename T>
  T *
  Upload(const std::vector<T> & values)
  {
    T * const copy = Keep<T>(static_cast<std::int64_t>(values.size()));
    m_Executor.CopyTable(values.data(), copy, values.size() * sizeof(T));
    return copy;
  }

  template <typename T>
  std::vector<T>
  Download(const T * from, std::size_t count)
  {
    std::vector<T> values(count);
    m_Executor.CopyTable(from, values.data(), count * sizeof(T));
    return values;
  }

  /** Returns whether the back end can use the image where it is. */
  [[nodiscard]] bool
  Reaches(const Layout & image, bool needsDense) const
  {
    return image.memory == m_Executor.OwnMemory() && (image.dense || !needsDense);
  }

  /** Returns the image itself if the back end can read it, and otherwise a dense copy. */
  Layout
  Input(const Layout & image, bool needsDense)
  {
    if (Reaches(image, needsDense))
      return image;
    const Layout copy = KeepImage(image, image.type);
    m_Executor.Import(image, copy.data);
    return copy;
  }

  /** Asks for large pages, which spares a newly allocated output most of its page faults. */
  static void
  Prepare(const Layout & output)
  {
    if (output.memory == Memory::Host && output.dense && output.data != NoPixels())
      PreferLargePages(output.data, output.DenseBytes());
  }

  /** Returns the image if the back end can write it, and otherwise scratch that Deliver() copies to the image. */
  Layout
  Output(const Layout & image, bool needsDense)
  {
    Prepare(image);
    return Reaches(image, needsDense) ? image : KeepImage(image, image.type);
  }

  /** Like Output() for dense values of `type`. If the image has another type, Deliver() casts them to it. */
  Layout
  OutputAs(const Layout & image, PixelType type)
  {
    return image.type == type ? Output(image, true) : KeepImage(image, type);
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
