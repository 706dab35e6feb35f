// The steps that write a margin's labels. They start from two bits a voxel: whether the voxel is chosen, which means
// that its label moves, and whether it is within the margin.
#ifndef gpudistance_jobs_margin_Tasks_h
#define gpudistance_jobs_margin_Tasks_h

#include "base/PixelBlock.h"
#include "jobs/margin/Bricks.h"
#include "steps/Items.h"
#include "steps/NearestTask.h"

namespace gpudistance
{
/** A later group of labels takes a voxel only below this share of the earlier cost, so rounding cannot break a tie. */
constexpr double ShareToBeat = 1 - 1e-6;

/** What both steps work with. The input and the output are dense, and have one type. */
struct LabelWriting
{
  Rows rows;
  LabelImage input;
  void * output;
  const std::uint32_t * chosen;
  const std::uint32_t * within;
  std::uint64_t background;
  bool overwrite;
  /** If the group has only one label, a voxel that is grown over gets `label`. */
  bool hasOneLabel;
  std::uint64_t label;

  /** Returns the bits in which a pixel must equal the background to be background. A float's two zeros are equal. */
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  ComparedBits() const
  {
    return overwrite ? 0 : (background & ~input.minusZero) == 0 ? ~input.minusZero : UINT64_MAX;
  }
};

/** Copies the input to the output, which may be the same image. It clears the voxels that the labels lose, and fills
 * those that a single label gains. An item is 32 consecutive voxels, which may lie in several rows. */
struct WriteLabelsTask : LabelWriting
{
  static constexpr int Lanes = 1;

  bool grows;
  bool shell;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    const auto count = static_cast<int>(Min<std::int64_t>(WordBits, input.pixels.count - item * WordBits));
    std::uint32_t isChosen = 0, isWithin = 0;
    if (rows.length % WordBits == 0)
    {
      isChosen = chosen[item];
      isWithin = within[item];
    }
    else
    {
      std::int64_t row = item * WordBits / rows.length;
      auto x = static_cast<int>(item * WordBits - row * rows.length);
      for (int done = 0; done < count;)
      {
        const std::int64_t word = row * rows.words + x / WordBits;
        isChosen |= chosen[word] >> x % WordBits << done;
        isWithin |= within[word] >> x % WordBits << done;
        const int more = Min(WordBits - x % WordBits, rows.length - x);
        done += more;
        row += x + more < rows.length ? 0 : 1;
        x = x + more < rows.length ? x + more : 0;
      }
    }
    const std::uint32_t band = grows ? 0 : isWithin;
    const std::uint32_t lost = isChosen & (shell ? ~band : band),
                        gained = grows && hasOneLabel ? isWithin & ~isChosen : 0;
    VisitPixelBits(input.pixels.type,
                   [&](auto zero) { this->template Write<decltype(zero)>(item * WordBits, count, lost, gained); });
  }

  /** Changes the pixels in 64 bits. */
  template <typename T>
  [[nodiscard]] GPUDISTANCE_SHARED_INLINE std::uint64_t
  Change(std::uint64_t pixels, std::uint32_t lost, std::uint32_t gained) const
  {
    using Packed = PackedPixels<T>;
    // Every true byte of a bool image is the label 1.
    if (sizeof(T) == 1 && input.pixels.isBool)
      pixels = Packed::MaskOfNonzero(pixels) & Packed::Ones;
    if (((lost | gained) & ((1U << Packed::Count) - 1)) == 0)
      return pixels;
    const std::uint64_t backgrounds = background * Packed::Ones;
    const std::uint64_t taken =
      Packed::MaskOfBits(gained) &
      ~Packed::MaskOfNonzero((pixels ^ backgrounds) & static_cast<T>(ComparedBits()) * Packed::Ones);
    const std::uint64_t cleared = Packed::MaskOfBits(lost);
    return (pixels & ~(taken | cleared)) | (label * Packed::Ones & taken) | (backgrounds & cleared);
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Write(std::int64_t voxel, int count, std::uint32_t lost, std::uint32_t gained) const
  {
    const T * const in = static_cast<const T *>(input.pixels.data) + voxel;
    T * const out = static_cast<T *>(output) + voxel;
    if (voxel + WordBits + PixelBlock::Slack > input.pixels.count)
    {
      for (int k = 0; k < count; ++k)
        out[k] = static_cast<T>(Change<T>(in[k] * PackedPixels<T>::Ones, 0U - (lost >> k & 1), 0U - (gained >> k & 1)));
      return;
    }
    for (int first = 0; first < WordBits; first += PixelBlock::Pixels<T>)
    {
      PixelBlock block = PixelBlock::Load(in + first);
      if ((lost | gained) != 0 || input.pixels.isBool)
        for (int part = 0, k = first; part < PixelBlock::Parts; ++part, k += PackedPixels<T>::Count)
          block.parts[part] = Change<T>(block.parts[part], lost >> k, gained >> k);
      block.Store(out + first);
    }
  }
};

/** Gives each voxel that is grown over the label of its nearest site. An item is a word. */
struct TakeNearestTask : LabelWriting
{
  static constexpr int Lanes = 4;

  /** If there are bricks, `nearest` is needed only in the contested ones. */
  Bricks bricks;
  NearestTask nearest;
  /** If there are several groups, they are written in turn, and `costsToBeat` is a dense image of the cost that a later
   * group must beat to take a voxel. With one group it is null. The group's own costs are Float32 or Float64. */
  float * costsToBeat;
  const void * costs;
  PixelType costType;
  /** The costs and the way may have their axes in another order. For each of ours: their axis, and its stride. */
  std::uint8_t transformAxis[MaximumRank];
  std::int64_t transformStride[MaximumRank];
  /** If this is not null, a search has found each site's linear index, and its costs lie in our own order. */
  const std::int64_t * sites = nullptr;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    if (const std::uint32_t gained = within[item] & ~chosen[item] & lane.OwnBits(); gained != 0)
      VisitPixelBits(input.pixels.type, [&](auto zero) { this->template Take<decltype(zero)>(item, gained); });
  }

  [[nodiscard]] GPUDISTANCE_SHARED_INLINE bool
  BeatsOtherGroups(std::int64_t voxel, std::int64_t theirs) const
  {
    const double cost = costType == PixelType::Float32 ? static_cast<const float *>(costs)[theirs]
                                                       : static_cast<const double *>(costs)[theirs];
    const bool beats = cost < costsToBeat[voxel];
    if (beats)
      costsToBeat[voxel] = static_cast<float>(cost * ShareToBeat);
    return beats;
  }

  template <typename T>
  GPUDISTANCE_SHARED_INLINE void
  Take(std::int64_t item, std::uint32_t gained) const
  {
    const WordOfRow word(rows, item);
    const T * const in = static_cast<const T *>(input.pixels.data);
    const KeyRange inReach = bricks.bricks != nullptr ? bricks.Of(item).inReach : KeyRange{ label, ~label };
    const bool isContested = bricks.bricks != nullptr ? inReach.IsMixed() : !hasOneLabel;
    const auto compared = static_cast<T>(ComparedBits());
    int own[MaximumRank], site[MaximumRank];
    // The word's first voxel in the transform: its linear index and its row, and how far the row moves for each voxel.
    std::int64_t first = 0, row = 0, rowStep = 0;
    if (sites == nullptr && (isContested || costsToBeat != nullptr))
    {
      rows.Locate(word.row, site);
      site[0] = word.x;
      for (int axis = 0; axis < rows.rank; ++axis)
        first += (own[transformAxis[axis]] = site[axis]) * transformStride[axis];
      row = first / nearest.bits.rows.length;
      rowStep = transformStride[0] > 1 ? transformStride[0] / nearest.bits.rows.length : 0;
    }
    for (; gained != 0; gained &= gained - 1)
    {
      const int k = TrailingZeros(gained);
      const std::int64_t voxel = word.voxel + k, theirs = sites != nullptr ? voxel : first + k * transformStride[0];
      if (((in[voxel] ^ background) & compared) != 0 || (costsToBeat != nullptr && !BeatsOtherGroups(voxel, theirs)))
        continue;
      auto value = static_cast<T>(inReach.highest);
      if (isContested && sites != nullptr)
        value = in[sites[voxel]];
      else if (isContested)
      {
        own[transformAxis[0]] = word.x + k;
        FindNearest(nearest, theirs, row + k * rowStep, own, site);
        value = SiteLabel<T>(nearest, site);
      }
      static_cast<T *>(output)[voxel] = value;
    }
  }
};
} // namespace gpudistance

#endif
