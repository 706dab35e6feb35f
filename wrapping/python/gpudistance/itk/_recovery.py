"""Keeps a filter from passing on an old result after an error.

An error upstream leaves a filter marked as updating, and ITK then skips it in every later update, without a word. The
only sign of that is a ModifiedEvent, which ITK sends in place of asking the filter for its output's geometry.
"""

from typing import Any

import itk


def _is_in_a_loop(process: Any) -> bool:
    """Follows the first inputs. ResetPipeline() would never return from a loop."""
    seen = set()
    while process is not None and int(process.this) not in seen:
        seen.add(int(process.this))
        try:
            process = itk.down_cast(process).GetInput().GetSource()
        except (AttributeError, RuntimeError, TypeError):  # It has no input, or none that Python can reach.
            return False
    return process is not None


def _geometry(image: Any) -> tuple[Any, ...]:
    region = image.GetLargestPossibleRegion()
    lists = region.GetIndex(), region.GetSize(), image.GetSpacing(), image.GetOrigin()
    return *map(tuple, lists), itk.array_from_matrix(image.GetDirection()).tolist()


class Recovery:
    def __init__(self, process: Any) -> None:
        self._process = process
        # The output's address and update time at the start of the last run. While they are the same, it is running.
        self._started_at: tuple[int, int] | None = None
        process.AddObserver(itk.StartEvent(), self._note_start)
        process.AddObserver(itk.ModifiedEvent(), self._release)

    def _stamp(self) -> tuple[int, int]:
        output = self._process.GetOutput()
        return int(output.this), output.GetUpdateMTime()

    def _note_start(self) -> None:
        self._started_at = self._stamp()

    def note_failure(self) -> None:
        self._started_at = None

    def reset(self) -> bool:
        """Removes the mark from this filter and from those upstream, and returns whether it did.

        The mark stays while the filter is really running, and in a pipeline that forms a loop.
        """
        if self._started_at == self._stamp() or _is_in_a_loop(self._process):
            return False
        self._process.ResetPipeline()
        return True

    def _release(self) -> None:
        if self.reset():
            # The output is now out of date. Its time stays behind the filter's until ITK has asked for the geometry.
            self._process.GetOutput().SetPipelineMTime(self._process.GetMTime() - 1)

    def catch_up(self) -> None:
        """Computes the output's geometry, if this update has skipped that step because of the mark.

        The next filter has read the old geometry already, so a different one is an error.
        """
        output = self._process.GetOutput()
        if output.GetPipelineMTime() == self._process.GetMTime() - 1:
            old = _geometry(output)
            self._process.UpdateOutputInformation()
            if _geometry(output) != old:
                raise RuntimeError(
                    "an earlier error has left the pipeline with another image's geometry; update it again, and after "
                    "an error call ResetPipeline() on its last filter"
                )
