#include "IO/Staging.h"

#include "Support/Errors.h"
#include "Support/System.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <random>

namespace gpudistance::app
{
namespace
{
// A signal handler may not touch files, and a library that is writing cannot be interrupted. So the handler only sets
// this variable, and a thread polls it.
std::atomic<int> pendingSignal{ 0 };
constexpr std::chrono::milliseconds WatchInterval{ 20 };

void
NoteSignal(int number)
{
  pendingSignal = number;
}

Path
FolderOf(const Path & path)
{
  return path.has_parent_path() ? path.parent_path() : ".";
}
} // namespace

Path
FollowLinks(const Path & path)
{
  // This fails for links that form a loop, or that the system would not follow.
  std::error_code error;
  if (!status_known(std::filesystem::status(path, error)))
    throw Failure("cannot write {}: {}; choose another name", path, error.message());
  Path target = path;
  while (std::filesystem::is_symlink(target, error))
    target = target.parent_path() / std::filesystem::read_symlink(target);
  return target;
}

Staging::Staging()
{
  m_Watcher = std::thread(
    [this]
    {
      std::unique_lock lock(m_Mutex);
      while (!m_Wake.wait_for(lock, WatchInterval, [this] { return m_Finished; }))
        HandlePendingSignal();
    });
  const std::lock_guard lock(m_Mutex);
  for (const int number : StopSignals())
  {
    const auto earlier = std::signal(number, NoteSignal);
    m_EarlierHandlers.emplace_back(number, earlier);
    if (earlier == SIG_IGN) // An ignored signal, as under nohup, stays ignored.
      std::signal(number, SIG_IGN);
  }
}

Staging::~Staging()
{
  {
    const std::lock_guard lock(m_Mutex);
    CleanUp();
    HandlePendingSignal();
    m_Finished = true;
  }
  m_Wake.notify_one();
  m_Watcher.join();
}

Path
Staging::Add(const std::vector<Path> & files)
{
  const Path & output = files.back();
  const Path parent = FolderOf(FollowLinks(output));
  std::error_code error;
  if (!std::filesystem::is_directory(parent, error))
    throw Failure("cannot write {}: there is no folder {}; make it first", output, parent);
  for (const Path & file : files)
  {
    if (const auto status = std::filesystem::status(file, error); exists(status) && !is_regular_file(status))
      throw Failure("cannot write {}: a folder or a device has that name; choose another", file);
    // Renaming would replace even a file that is protected from writing.
    if (exists(file, error) && !File(std::fopen(file.string().c_str(), "ab")))
      throw Failure("cannot write {}: {}; choose another name", file, std::generic_category().message(errno));
    // The files of a pair find each other by name.
    if (const Path target = FollowLinks(file);
        files.size() > 1 && (target.filename() != file.filename() || !equivalent(FolderOf(target), parent, error)))
      throw Failure("cannot write {}: a symbolic link would part its two files; name the link's target", output);
  }

  const std::lock_guard lock(m_Mutex);
  Path folder;
  do
  {
    folder = parent / Message(".gpudistance-{:x}", std::random_device()());
  } while (!std::filesystem::create_directory(folder, error) && !error);
  if (error)
    throw Failure("cannot write {}: {}; choose another folder", output, error.message());
  m_Folders.push_back(folder);

  for (const Path & file : files)
    m_Moves.push_back({ folder / file.filename(), FollowLinks(file) });
  // The libraries recognise their suffixes only in lower case.
  if (const Format * format = FindFormat(output))
    m_Moves.back().from = WithSuffix(m_Moves.back().from, format->suffix);
  return m_Moves.back().from;
}

void
Staging::Commit()
{
  const std::lock_guard lock(m_Mutex);
  HandlePendingSignal();
  std::vector<Move> undoing;
  for (const Move & move : m_Moves)
  {
    // A hard link keeps the earlier file until all the moves are done. Without hard links, that file is moved aside.
    std::error_code error;
    Move back{ {}, move.to };
    if (const auto earlier = std::filesystem::status(move.to, error); exists(earlier))
    {
      std::filesystem::permissions(move.from, earlier.permissions(), error);
      back.from = move.from.parent_path() / Message(".earlier-{}", undoing.size());
      std::filesystem::create_hard_link(move.to, back.from, error);
      if (error && is_regular_file(earlier))
        std::filesystem::rename(move.to, back.from, error);
    }
    undoing.push_back(back);
    std::filesystem::rename(move.from, move.to, error);
    if (error)
    {
      std::error_code ignored;
      for (const Move & undo : undoing)
        if (undo.from.empty()) // There was no earlier file.
          std::filesystem::remove(undo.to, ignored);
        else
          std::filesystem::rename(undo.from, undo.to, ignored);
      throw Failure("cannot write {}: {}", move.to, error.message());
    }
  }
  m_Moves.clear();
}

void
Staging::CleanUp()
{
  for (const Path & folder : m_Folders)
  {
    // Try twice, since a writer that is still running may add its second file during the first try.
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    if (error)
      std::filesystem::remove_all(folder, error);
  }
  m_Folders.clear();
  for (const auto & [number, handler] : m_EarlierHandlers)
    std::signal(number, handler);
  m_EarlierHandlers.clear();
}

void
Staging::HandlePendingSignal()
{
  if (const int number = pendingSignal.exchange(0); number != 0)
  {
    CleanUp();
    std::raise(number);
  }
}
} // namespace gpudistance::app
