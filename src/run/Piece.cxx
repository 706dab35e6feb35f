#include "run/Piece.h"

namespace gpudistance
{
namespace
{
PixelType
TargetType(const PassTask & task)
{
  return task.finishes ? task.resultType : task.cellType;
}

bool
HasSeparateTarget(const PassTask & task)
{
  return task.target != nullptr && task.target != task.source;
}
} // namespace

Footprint
Footprint::Of(const std::vector<PassTask> & passes)
{
  const PassTask &first = passes.front(), &last = passes.back();
  return { (last.source != nullptr ? PixelBytes(last.cellType) : 0) +
             (HasSeparateTarget(last) ? PixelBytes(TargetType(last)) : 0) +
             (last.nearest != nullptr ? sizeof(*last.nearest) : 0),
           (first.source == nullptr ? sizeof(Links) + sizeof(*first.bits.sites) : 0) +
             (last.NeedsKinds() ? sizeof(*last.bits.selected) : 0) };
}

Piece::Piece(Executor & gpu,
             ThreadPool & pool,
             const Columns & whole,
             std::int64_t wholeWidth,
             ColumnCounts first,
             ColumnCounts size)
  : executor(gpu)
  , columns{ whole.length, size.width * size.rows, size.width * size.rows * size.blocks }
  , m_Pool(pool)
  , m_Workspace(gpu)
  , m_Whole(whole)
  , m_WholeWidth(wholeWidth)
  , m_First(first)
  , m_Size(size)
{
}

Layout
Piece::PartOf(const void * image, PixelType type) const
{
  const std::int64_t start = m_Whole.Start(m_First.blocks * m_Whole.step + m_First.rows * m_WholeWidth + m_First.width);
  ConstView view;
  view.data = static_cast<const std::byte *>(image) + start * PixelBytes(type);
  view.type = type;
  view.size = { columns.step, columns.length, m_Size.blocks };
  view.stride = { 1, m_Whole.step, m_Whole.step * columns.length };
  // Rows that span the whole width are contiguous. Narrower rows need an axis of their own.
  if (m_Size.rows > 1 && m_Size.width < m_WholeWidth)
  {
    view.size.front() = m_Size.rows;
    view.stride.front() = m_WholeWidth;
    view.size.insert(view.size.begin(), m_Size.width);
    view.stride.insert(view.stride.begin(), 1);
  }
  return MakeLayout(view);
}

void *
Piece::Keep(PixelType type)
{
  return m_Workspace.Keep<std::byte>(columns.count * columns.length * static_cast<std::int64_t>(PixelBytes(type)));
}

void *
Piece::Upload(const void * image, PixelType type)
{
  void * const part = Keep(type);
  executor.Import(PartOf(image, type), part);
  return part;
}

void
Piece::Download(const void * part, void * image, PixelType type)
{
  executor.Export(part, type, PartOf(image, type));
}

SiteBits
Piece::UploadBits(const SiteBits & whole, bool withSites, bool withKinds)
{
  SiteBits bits = whole;
  bits.rows.length = static_cast<int>(m_Size.width);
  bits.rows.words = CeilDivide(bits.rows.length, WordBits);
  bits.rows.count = m_Size.rows * columns.length * m_Size.blocks;
  bits.rowStep = m_Size.rows;
  bits.interleave = columns.length;

  // The links, the sites and the kinds (the selected bits) share one buffer, and so one upload.
  const std::int64_t words = bits.rows.TotalWords();
  const std::int64_t sitesAt = withSites ? 2 * words : 0, kindsAt = sitesAt + sitesAt / 2;
  const std::int64_t count = kindsAt + (withKinds ? words : 0);
  const std::unique_ptr<std::uint32_t[]> buffer(new std::uint32_t[count]);

  const auto x = static_cast<int>(m_First.width);
  const std::int64_t wholeRows = m_Whole.step / m_WholeWidth;
  // Copies one row's words. `from` is its first word in the whole image, and `to` its first word in the piece.
  const auto cutRow = [&](std::int64_t row, std::int64_t from, std::int64_t to)
  {
    const int shift = x % WordBits;
    for (int w = 0; w < bits.rows.words; ++w, ++from, to += bits.interleave)
    {
      const std::uint32_t valid = bits.rows.Valid(w);
      if (withKinds)
        buffer[kindsAt + row * bits.rows.words + w] = whole.selected[from] >> shift & valid;
      if (!withSites)
        continue;
      const std::uint32_t sites = whole.sites[from], outside = sites & ~(valid << shift);
      const Gaps gaps = GapsInWord(outside, whole.links[from], x + w * WordBits);
      buffer[2 * to] = w * WordBits - gaps.before;
      buffer[2 * to + 1] = w * WordBits + gaps.after;
      buffer[sitesAt + to] = sites >> shift & valid;
    }
  };
  const auto cutLayers = [&](std::int64_t begin, std::int64_t end, unsigned int /*worker*/)
  {
    // `block` and `j` are counted up, because dividing for each layer would take longer than the copying.
    std::int64_t block = begin / columns.length, j = begin % columns.length;
    for (std::int64_t layer = begin; layer < end; ++layer)
    {
      const std::int64_t wholeRow = (m_First.blocks * columns.length + layer) * wholeRows + m_First.rows;
      for (std::int64_t r = 0; r < m_Size.rows; ++r)
        cutRow(layer * m_Size.rows + r,
               (wholeRow + r) * whole.rows.words + x / WordBits,
               (block * m_Size.rows + r) * bits.rows.words * columns.length + j);
      if (++j == columns.length)
      {
        j = 0;
        ++block;
      }
    }
  };
  const std::int64_t layers = m_Size.blocks * columns.length;
  m_Pool.Run(layers, m_Pool.Grain(layers, columns.step), cutLayers);

  auto * const copy = m_Workspace.Keep<std::uint32_t>(count);
  executor.Import(MakeLayout(ConstView(buffer.get(), { count })), copy);
  bits.links = reinterpret_cast<Links *>(copy);
  bits.sites = copy + sitesAt;
  bits.selected = copy + kindsAt;
  return bits;
}

void
Piece::RunPasses(const std::vector<PassTask> & passes)
{
  const PassTask &first = passes.front(), &last = passes.back();
  const SiteBits bits = Footprint::Of(passes).wordBytes > 0
                          ? UploadBits(first.bits, first.source == nullptr, last.NeedsKinds())
                          : first.bits;
  void * cells = nullptr;
  if (last.source != nullptr)
    cells = first.source != nullptr ? Upload(first.source, first.cellType) : Keep(first.cellType);
  void * const values = HasSeparateTarget(last) ? Keep(TargetType(last)) : last.target != nullptr ? cells : nullptr;
  auto * const nearest = static_cast<std::int32_t *>(last.nearest != nullptr ? Keep(PixelType::Int32) : nullptr);

  for (const PassTask & task : passes)
  {
    const auto narrowed = [&](std::int64_t number) { return number / m_WholeWidth * m_Size.width; };
    PassTask part = task;
    part.columns = &task == &first
                     ? columns
                     : Columns{ task.columns.length, narrowed(task.columns.step), narrowed(task.columns.count) };
    part.bits = bits;
    part.source = task.source != nullptr ? cells : nullptr;
    part.target = &task == &last ? values : cells;
    part.nearest = nearest;
    executor.RunPass(part);
    if (nearest != nullptr)
      Download(nearest, task.nearest, PixelType::Int32);
  }
  if (values != nullptr)
    Download(values, last.target, TargetType(last));
}
} // namespace gpudistance
