#include "Commands/Shared/Console.h"

#include "Support/Errors.h"
#include "Support/Escape.h"

#include "itkMacro.h"

#include <iostream>

namespace gpudistance::app
{
Console::Console(File stream, std::chrono::milliseconds patience)
  : m_Stream(std::move(stream))
{
  onWarning = [this](const std::string & line) { Say("warning: " + line); };
  onProgress = [this](const std::string & step, std::optional<double> done)
  {
    const std::lock_guard lock(m_Mutex);
    m_Step = step;
    m_Done = done;
  };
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
  std::fputs(Message("{:<{}}\r", line, m_Shown.size()).c_str(), m_Stream.get());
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
    std::string line = Message("  {} s  {}", seconds.count(), m_Step);
    if (m_Done)
    {
      const std::string filled(static_cast<std::size_t>(*m_Done * barWidth), '#');
      line += Message(" [{:.<{}}] {}%", filled, barWidth, static_cast<int>(*m_Done * 100));
    }
    Show(line);
  }
}

void
CheckOutputArrived()
{
  if (!std::cout.flush())
    throw Failure("cannot write to the standard output");
}

int
RunGuarded(const std::function<void(Console &)> & work)
{
  Console console;
  const auto fail = [&](const std::string & line, int status = 1)
  {
    console.EndProgress();
    console.Say("error: " + line);
    return status;
  };
  try
  {
    work(console);
    CheckOutputArrived();
    return 0;
  }
  catch (const UsageError & error)
  {
    return fail(error.what(), 2);
  }
  catch (const itk::ExceptionObject & error)
  {
    return fail(CauseOf(error.GetDescription()));
  }
  catch (const std::bad_alloc &)
  {
    return fail("there is too little free memory; close other programs, or crop the image");
  }
  catch (const std::exception & error)
  {
    return fail(error.what());
  }
}
} // namespace gpudistance::app
