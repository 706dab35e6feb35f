"""gpudistance.itk among ITK's own filters: laziness, streaming, errors, warnings and lifetimes."""

import gc
import math
import sys
import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gpudistance
import numpy as np
import oracles
import pytest
from lazy import MAP, MASK, events, filters, flat, itk, pixels, row, threshold
from numpy.testing import assert_allclose, assert_array_equal

pytestmark = pytest.mark.filterwarnings("ignore:the margin is cut off")

Distance, Margin = filters.GPUDistanceMapImageFilter, filters.GPUMarginImageFilter


def test_a_reader_our_filter_and_a_threshold_run_only_when_needed(tmp_path):
    path = str(tmp_path / "mask.mha")
    reader = itk.ImageFileReader[MASK].New(FileName=path)
    distance = Distance.New(reader)
    near = threshold(distance, 1)
    runs = [events(each) for each in (reader, distance, near)]
    itk.imwrite(row([0, 0, 0, 1, 0, 0]), path)

    def check(expected, counts):
        assert flat(near) == expected
        assert list(map(len, runs)) == counts

    assert runs == [[], [], []]
    check([0, 0, 1, 1, 1, 0], [1, 1, 1])
    check([0, 0, 1, 1, 1, 0], [1, 1, 1])
    near.SetUpperThreshold(2)
    check([0, 1, 1, 1, 1, 1], [1, 1, 2])
    distance.SquaredDistanceOn()
    check([0, 0, 1, 1, 1, 0], [1, 2, 3])
    itk.imwrite(row([1, 0, 0, 0, 0, 0]), path)
    reader.Modified()
    check([1, 1, 0, 0, 0, 0], [2, 3, 4])


def test_only_a_new_value_modifies_a_filter():
    distance = Distance.New(row([1]))
    for change in (
        lambda: distance.SetLabels(np.array([1, 2])),
        lambda: distance.SetEmptyValue(math.nan),
        lambda: distance.SetSampling([1, 2]),
        lambda: distance.SetDistanceTo("BACKGROUND"),
        distance.ClearEmptyValue,
        distance.UseImageSpacingOff,
    ):
        before = distance.GetMTime()
        change()
        after = distance.GetMTime()
        change()
        assert before < after == distance.GetMTime()


def test_the_geometry_is_known_without_a_run():
    distance = Distance.New(row([0, 1, 0]))
    runs = events(distance)
    distance.UpdateOutputInformation()
    assert list(distance.GetOutput().GetLargestPossibleRegion().GetSize()) == [3, 1]
    assert not runs


def test_streaming_causes_one_run_on_the_whole_input():
    mask = np.zeros((12, 5), "u1")
    mask[1, 2] = 1
    source = itk.CastImageFilter[MASK, MASK].New(itk.image_from_array(mask), InPlace=False)
    distance = Distance.New(source)
    runs = events(distance)
    streamer = itk.StreamingImageFilter[MAP, MAP].New(distance, NumberOfStreamDivisions=4)
    assert_allclose(pixels(streamer).T, oracles.nearest(mask == 1)[0], rtol=1e-6)
    assert len(runs) == 1


def test_inputs_of_other_sizes_follow_each_other():
    distance = Distance[MASK].New()
    for size in (3, 6, 2):
        distance.SetInput(row([1] + [0] * (size - 1)))
        assert flat(distance) == list(range(size))


def test_a_disconnected_output_is_kept():
    grow = Margin.New(row([1, 0, 0, 0]), Margin=1)
    grow.Update()
    first = grow.GetOutput()
    first.DisconnectPipeline()
    grow.SetInput(first)
    assert flat(grow) == [1, 1, 1, 0]
    assert itk.array_from_image(first).tolist() == [[1, 1, 0, 0]]


def test_an_output_that_a_stock_filter_has_taken_over_is_made_again():
    distance = Distance.New(row([1, 0, 0]))
    square = itk.SquareImageFilter[MAP, MAP].New(distance, InPlace=True)
    assert flat(square) == [0, 1, 4]
    assert flat(distance) == [0, 1, 2]


def test_functions_take_a_filter_as_their_input():
    grow = Margin.New(row([1, 0, 0, 0]), Margin=1)
    assert itk.array_from_image(gpudistance.distance(grow)).tolist() == [[0, 0, 1, 2]]
    grow.SetMargin(2)
    assert itk.array_from_image(itk.add_image_filter(grow, constant2=5)).tolist() == [[6, 6, 6, 5]]


def test_no_image_is_copied():
    distance = Distance.New(itk.image_from_array(np.eye(1000, dtype="u1")), Backend="CPU")
    distance.Update()
    address = itk.array_view_from_image(distance.GetOutput()).ctypes.data
    distance.SquaredDistanceOn()
    tracemalloc.start()
    try:
        distance.Update()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 500_000
    assert itk.array_view_from_image(distance.GetOutput()).ctypes.data == address


@pytest.mark.parametrize("method", ["Update", "UpdateLargestPossibleRegion"])
def test_an_error_keeps_its_message_and_leaves_the_filter_usable(method, capfd):
    grow, hook = Margin.New(row([1, 0, 0]), Margins=[1, -1]), sys.excepthook
    for _ in range(2):
        with pytest.raises(RuntimeError, match=r"^GPUMarginImageFilter: .*margins"):
            getattr(grow, method)()
    assert (capfd.readouterr().err, sys.excepthook, grow.GetBackendUsed()) == ("", hook, "auto")
    grow.SetMargin(1)
    assert flat(grow) == [1, 1, 0]


def test_an_error_upstream_reaches_our_next_filter_through_a_stock_one():
    distance = Distance.New(row([1, 0, 0, 0]), Sampling=[1, 2, 3])
    near = threshold(distance, 1)
    grow = Margin.New(near, Margin=1)
    with pytest.raises(RuntimeError, match="GPUDistanceMapImageFilter: sampling has 3 numbers"):
        grow.Update()
    distance.ClearSampling()
    assert flat(grow) == [1, 1, 1, 0]


def test_a_readers_error_passes_through_and_leaves_the_filter_usable(tmp_path):
    path = str(tmp_path / "mask.mha")
    reader = itk.ImageFileReader[MASK].New(FileName=path)
    distance = Distance.New(reader)
    with pytest.raises(RuntimeError, match=r"mask\.mha"):
        distance.Update()
    itk.imwrite(row([1, 0]), path)
    assert flat(distance) == [0, 1]


def test_under_a_stock_writer_an_error_is_printed_and_nothing_is_written(tmp_path, capfd):
    grow, path = Margin.New(row([1, 0, 0]), Margins=[1, 2, 3]), tmp_path / "grown.mha"
    writer = itk.ImageFileWriter[MASK].New(grow, FileName=str(path))
    with pytest.raises(RuntimeError):
        writer.Update()
    assert "GPUMarginImageFilter: there are 3 margins for 2 axes" in capfd.readouterr().err
    assert not path.exists()
    grow.SetMargin(1)
    writer.Update()
    assert itk.array_from_image(itk.imread(path)).tolist() == [[1, 1, 0]]


@pytest.mark.parametrize("damage", ["missing", "cut off", "without the label"])
@pytest.mark.parametrize("is_first", [False, True])
@pytest.mark.parametrize("length", [5, 7])
def test_a_batch_under_a_stock_writer_never_gets_an_earlier_files_result(tmp_path, damage, is_first, length):
    good, bad, later, out = (str(tmp_path / f"{name}.nrrd") for name in ("good", "bad", "later", "out"))
    itk.imwrite(row([1, 0, 0, 0, 0]), good)
    itk.imwrite(row([0] * (length - 1) + [1]), later)
    if damage != "missing":
        itk.imwrite(row([0, 0, 2, 0, 0]), bad)
    if damage == "cut off":
        Path(bad).write_bytes(Path(bad).read_bytes()[:-3])
    reader = itk.ImageFileReader[MASK].New()
    opened = filters.GPUOpeningImageFilter.New(reader, Labels=[1])
    distance = Distance.New(opened)

    def write(path):
        reader.SetFileName(path)
        itk.imwrite(distance.GetOutput(), out)
        return itk.array_from_image(itk.imread(out))[0].tolist()

    if not is_first:
        assert write(good) == [0, 1, 2, 3, 4]
    with pytest.raises(RuntimeError):
        write(bad)
    assert write(later) == list(range(length))[::-1]


@pytest.mark.parametrize("spacing", [1, 2])
@pytest.mark.parametrize("disconnects", [False, True])
def test_after_an_error_a_writer_gets_the_right_image_or_none(tmp_path, capfd, spacing, disconnects):
    first, later, out = (str(tmp_path / f"{name}.nrrd") for name in ("first", "later", "out"))
    itk.imwrite(row([1, 0, 0]), first)
    image = row([0, 0, 1])
    image.SetSpacing(spacing)
    itk.imwrite(image, later)
    reader = itk.ImageFileReader[MASK].New(FileName=first)
    distance = Distance.New(reader)
    distance.Update()
    if disconnects:
        distance.GetOutput().DisconnectPipeline()
        distance.UpdateOutputInformation()
    writer = itk.ImageFileWriter[MAP].New(distance, FileName=out)
    reader.SetFileName(str(tmp_path / "absent.nrrd"))
    with pytest.raises(RuntimeError):
        writer.Update()
    reader.SetFileName(later)
    if spacing != 1:
        with pytest.raises(RuntimeError):
            writer.Update()
        assert "another image's geometry" in capfd.readouterr().err
        assert not Path(out).exists()
    writer.Update()
    written = itk.imread(out)
    assert (itk.array_from_image(written).tolist(), written.GetSpacing()[0]) == ([[2 * spacing, spacing, 0]], spacing)


def test_update_recovers_from_an_error_under_a_stock_writer(tmp_path):
    opened = filters.GPUOpeningImageFilter.New(row([1, 0]), Labels=[9])
    distance = Distance.New(opened)
    with pytest.raises(RuntimeError):
        itk.imwrite(distance, tmp_path / "out.nrrd")
    opened.SetInput(row([0, 0, 9]))
    assert flat(distance) == [2, 1, 0]


def test_an_observer_may_read_the_output_at_the_end_of_a_run():
    distance, seen = Distance.New(row([1, 0])), []
    distance.AddObserver(itk.EndEvent(), lambda: seen.append(itk.array_from_image(distance.GetOutput()).tolist()))
    distance.Update()
    assert seen == [[[0, 1]]]


def test_an_output_can_be_fed_back_before_it_is_disconnected():
    first = Margin.New(row([1, 0, 0, 0, 0, 0]), Margin=1)
    second = Margin.New(first, Margin=1)
    second.Update()
    output = second.GetOutput()
    first.SetInput(output)
    output.DisconnectPipeline()
    assert flat(second) == [1, 1, 1, 1, 1, 0]


def test_an_input_without_pixels_is_refused():
    unallocated = MASK.New()
    unallocated.SetRegions([4, 4])
    orphan = itk.CastImageFilter[MASK, MASK].New(row([1])).GetOutput()
    for image, message in ((unallocated, "Allocate"), (orphan, "keep a variable for the filter")):
        with pytest.raises(RuntimeError, match=message):
            Distance.New(image).Update()
    with pytest.raises(RuntimeError, match="Input Primary is required"):
        Distance[MASK].New().Update()


@pytest.mark.parametrize("downstream", [False, True])
def test_a_warning_points_at_the_line_that_updates(downstream):
    grow = Margin.New(row([0, 1, 0]), Margin=0.5)
    with pytest.warns(RuntimeWarning, match="along x") as caught:
        (threshold(grow, 0) if downstream else grow).Update()
    assert {warning.filename for warning in caught} == {__file__}


def test_an_exception_of_another_kind_keeps_its_kind():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        with pytest.raises(RuntimeWarning, match="along x"):
            Margin.New(row([0, 1, 0]), Margin=0.5).Update()


def test_a_dropped_filter_is_freed_and_leaves_its_output():
    distance = Distance.New(row([1, 0, 0]))
    deleted, output = events(distance, itk.DeleteEvent()), distance.GetOutput()
    distance.Update()
    del distance
    assert deleted
    assert output.GetSource() is None
    assert itk.array_from_image(output).tolist() == [[0, 1, 2]]


def test_a_filter_that_only_itk_holds_still_runs():
    distance = Distance.New(row([1, 0, 0]), Sampling=2)
    deleted, output = events(distance, itk.DeleteEvent()), distance.GetOutput()
    distance.UpdateOutputInformation()
    source = output.GetSource()
    del distance
    gc.collect()
    source.Update()
    assert itk.array_from_image(output).tolist() == [[0, 2, 4]]
    assert not deleted
    del source
    assert deleted


def test_each_thread_gets_its_own_result_or_error():
    def run(made):
        try:
            return pixels(made)
        except RuntimeError as error:
            return str(error)

    mask = np.eye(60, dtype="u1")
    made = [Distance.New(itk.image_from_array(mask), Sampling=[2] * (2 + index % 2 * index)) for index in range(8)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(run, made))
    for index in range(0, 8, 2):
        assert_array_equal(results[index], oracles.nearest(mask == 1, 2)[0].astype("f4"))
        assert f"sampling has {index + 3} numbers" in results[index + 1]
