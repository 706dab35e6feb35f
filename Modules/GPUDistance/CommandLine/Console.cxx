#include "CommandLine/Console.h"

#include "Support/Escape.h"
#include "Support/Text.h"

#include <algorithm>

namespace gpudistance::app
{
Console::Console(File stream, std::chrono::milliseconds patience)
  : m_Stream(std::move(stream))
{
  if (m_Stream && IsTerminal(m_Stream.get()))
    m_Ticker = std::thread(&Console::Tick, this, patience);
}

Console::~Console()
{
  {
    const std::lock_guard lock(m_Mutex);
    m_Finished = true;
    Show("");
  }
  m_Wake.notify_one();
  if (m_Ticker.joinable())
    m_Ticker.join();
}

void
Console::Write(const std::string & lines)
{
  const std::lock_guard lock(m_Mutex);
  if (!m_Stream)
    return;
  Show("");
  std::fputs(lines.c_str(), m_Stream.get());
  std::fflush(m_Stream.get());
}

void
Console::Say(const std::string & line)
{
  Write("gpudistance: " + Printable(line) + '\n');
}

void
Console::Warn(const std::string & line)
{
  Say("warning: " + line);
}

void
Console::Progress(const std::string & step, std::optional<double> done)
{
  const std::lock_guard lock(m_Mutex);
  m_Step = step;
  m_Done = done;
}

void
Console::EndProgress()
{
  const std::lock_guard lock(m_Mutex);
  m_Step.clear();
  Show("");
}

void
Console::Show(const std::string & line)
{
  if (line == m_Shown)
    return;
  // Spaces and a carriage return work on every terminal, where escape codes do not.
  const std::string rubber(m_Shown.size() - std::min(m_Shown.size(), line.size()), ' ');
  std::fputs(Text(line, rubber, '\r').c_str(), m_Stream.get());
  std::fflush(m_Stream.get());
  m_Shown = line;
}

void
Console::Tick(std::chrono::milliseconds patience)
{
  constexpr std::chrono::milliseconds interval{ 100 };
  constexpr std::size_t barWidth = 30;
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(m_Mutex);
  for (auto wait = patience; !m_Wake.wait_for(lock, wait, [this] { return m_Finished; }); wait = interval)
  {
    if (m_Step.empty())
      continue;
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - start);
    std::string line = Text("  ", seconds.count(), " s  ", m_Step);
    if (m_Done)
    {
      const auto filled = static_cast<std::size_t>(*m_Done * barWidth);
      line += Text(" [",
                   std::string(filled, '#'),
                   std::string(barWidth - filled, '.'),
                   "] ",
                   static_cast<int>(*m_Done * 100),
                   '%');
    }
    Show(line);
  }
}
} // namespace gpudistance::app
