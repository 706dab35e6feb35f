// Writes scratch from the host without waiting for the GPU, which Executor::CopyTable() does.
#ifndef gpudistance_steps_TableTasks_h
#define gpudistance_steps_TableTasks_h

#include "steps/Executor.h"

#include <algorithm>
#include <cstring>

namespace gpudistance
{
/** An item is a run of up to WordsInItem words. */
struct FillWordsTask
{
  static constexpr int Lanes = WordBits;
  static constexpr int WordsInItem = 256;

  std::uint32_t * words;
  std::int64_t count;
  std::uint32_t value;

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane lane) const
  {
    const std::int64_t end = Min(count, (item + 1) * WordsInItem);
    for (std::int64_t k = item * WordsInItem + lane.first; k < end; k += lane.step)
      words[k] = value;
  }
};

/** Sets every four bytes of `count` structs to `word`. */
template <typename T>
void
FillScratch(Executor & executor, T * data, std::int64_t count, std::uint32_t word = 0)
{
  static_assert(sizeof(T) % sizeof(word) == 0);
  const auto words = count * std::int64_t{ sizeof(T) } / std::int64_t{ sizeof(word) };
  executor.ForEach(FillWordsTask{ reinterpret_cast<std::uint32_t *>(data), words, word },
                   CeilDivide(words, FillWordsTask::WordsInItem));
}

/** Carries words to the GPU as a kernel's argument, which may have 4 KB. An item is a word. */
struct CarryWordsTask
{
  static constexpr int Lanes = 1;
  static constexpr int Capacity = 1000;

  std::uint32_t * to;
  std::uint32_t words[Capacity];

  GPUDISTANCE_SHARED_INLINE void
  operator()(std::int64_t item, Lane /*lane*/) const
  {
    to[item] = words[item];
  }
};

template <typename T>
void
SendTable(Executor & executor, const std::vector<T> & table, T * to)
{
  static_assert(sizeof(T) % sizeof(std::uint32_t) == 0);
  const std::size_t words = table.size() * sizeof(T) / sizeof(std::uint32_t);
  CarryWordsTask task{};
  for (std::size_t first = 0; first < words; first += CarryWordsTask::Capacity)
  {
    const std::size_t count = std::min<std::size_t>(CarryWordsTask::Capacity, words - first);
    task.to = reinterpret_cast<std::uint32_t *>(to) + first;
    std::memcpy(task.words, reinterpret_cast<const std::uint32_t *>(table.data()) + first, count * sizeof(*task.words));
    executor.ForEach(task, static_cast<std::int64_t>(count));
  }
}
} // namespace gpudistance

#endif
