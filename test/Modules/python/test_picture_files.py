"""PNG and TIFF masks as Pillow and tifffile write them, and our outputs as they read them."""

import shutil
import struct
import zlib
from pathlib import Path

import nrrd
import numpy as np
import pytest
import tifffile
from images import SPACING, assert_close, assert_reads_as, distance_to, phantom
from PIL import Image
from programs import refuse, succeed
from scores import rows

LABELS = phantom()
PLANE = LABELS[:, :, 2]
PIXELS = np.ascontiguousarray(PLANE.T)
STACK = np.ascontiguousarray(LABELS.T)
OPAQUE = np.full_like(PIXELS, 255)

in_both_formats = pytest.mark.parametrize("name", ["in.png", "in.tif"])


def with_channels(*channels):
    return Image.fromarray(np.stack(channels, -1))


def with_palette(colours):
    image = Image.frombytes("P", PLANE.shape, PIXELS.tobytes())
    image.putpalette(np.ravel(colours).tolist())
    return image


@pytest.mark.parametrize(
    ("name", "options"),
    [("in.png", {}), ("in.tif", {}), ("in.tif", {"compression": "group4"}), ("in.tif", {"compression": "packbits"})],
)
def test_one_bit(name, options):
    Image.fromarray(PIXELS != 0).save(name, **options)
    assert_reads_as(name, PLANE != 0, 1)


def test_a_boolean_array_from_tifffile():
    tifffile.imwrite("in.tif", STACK != 0)
    assert_reads_as("in.tif", LABELS != 0, 1)


@in_both_formats
@pytest.mark.parametrize("colours", [1, 3])
@pytest.mark.parametrize("alpha", [OPAQUE, OPAQUE * (PIXELS != 0)], ids=["opaque", "clear background"])
def test_alpha_is_left_out(name, colours, alpha):
    with_channels(*[PIXELS] * colours, alpha).save(name)
    assert_reads_as(name, PLANE, 1)


@in_both_formats
@pytest.mark.parametrize("colour", [[0], [255], [0, 0, 0], [255, 0, 0]], ids=str)
def test_a_mask_that_is_only_in_the_alpha_channel(name, colour):
    with_channels(*(np.full_like(PIXELS, value) for value in colour), OPAQUE * (PIXELS != 0)).save(name)
    assert_reads_as(name, np.uint8(255) * (PLANE != 0), 1)


@in_both_formats
def test_the_colour_of_clear_pixels_does_not_count(name):
    alpha = OPAQUE * (PIXELS != 0)
    with_channels(~alpha, ~alpha, OPAQUE, alpha).save(name)  # blue on clear white
    assert_reads_as(name, alpha.T, 1)
    with_channels(OPAQUE, 0 * OPAQUE).save(name)
    succeed("distance", name, "out.nrrd", warning=["no foreground"])


@in_both_formats
def test_transparency_that_hides_one_of_several_labels(name):
    with_channels(PIXELS, OPAQUE * (PIXELS != 2)).save(name)
    refuse("distance", name, "out.nrrd", error=["transparency", "save"])


@pytest.mark.parametrize("name", ["in.png", "in.tif", "in.bmp"])
@pytest.mark.parametrize("colour", [(255, 0, 0), (0, 0, 128), (12, 200, 7), (0, 255, 0, 255)], ids=str)
def test_a_mask_in_one_colour_on_black(name, colour):
    with_channels(*(np.uint8(value) * (PIXELS != 0) for value in colour)).save(name)
    assert_reads_as(name, PLANE != 0, 1)


@pytest.mark.parametrize("name", ["in.png", "in.tif", "in.bmp"])
@pytest.mark.parametrize("first", [(255, 255, 255), (255, 0, 0)], ids=["white", "red"])
def test_a_palette_whose_black_is_not_index_0(name, first):
    image = Image.frombytes("P", PLANE.shape, (PIXELS == 0).tobytes())
    image.putpalette([*first, 0, 0, 0])
    image.save(name)
    refuse("distance", name, "out.nrrd", error=[name, "index 1 as black", "--background"])
    for background, mask in ((1, PLANE != 0), (0, PLANE == 0)):
        succeed("distance", name, "out.nrrd", "--background", background)
        assert_close(nrrd.read("out.nrrd")[0], distance_to(mask, 1))


def test_a_palette_whose_clear_colour_is_not_index_0():
    with_palette([(0, 9, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)]).save("in.png", transparency=2)
    refuse("distance", "in.png", "out.nrrd", error=["index 2 as transparent", "--background"])


def test_a_tiff_that_shows_0_as_white():
    tifffile.imwrite("in.tif", PIXELS, photometric="miniswhite", software="Paint", metadata=None)
    refuse("distance", "in.tif", "out.nrrd", error=["0 as white", "--background"])
    assert_reads_as("in.tif", PLANE, 1, ["--background", 0])


@in_both_formats
@pytest.mark.parametrize(
    "colours",
    [[(255, 255, 255), (0, 9, 0), (255, 0, 0), (0, 0, 9)], [(v, v, v) for v in (0, 200, 7, 7)], [(0, 0, 0)] * 4],
    ids=["colours", "greys", "black"],
)
def test_a_palette_index_is_the_label(name, colours):
    with_palette(colours).save(name)
    assert_reads_as(name, PLANE, 1)


@pytest.mark.parametrize("options", [{"bits": 2}, {"bits": 4}, {"transparency": 0}, {"transparency": b"\0\x80\0\xff"}])
def test_small_and_transparent_palettes(options):
    with_palette([(9, 9, 9), (255, 0, 0), (0, 255, 0), (0, 0, 255)]).save("in.png", **options)
    assert_reads_as("in.png", PLANE, 1)


@in_both_formats
def test_rgb_with_equal_channels(name):
    with_channels(PIXELS, PIXELS, PIXELS).save(name)
    assert_reads_as(name, PLANE, 1)


@in_both_formats
def test_real_colours_are_refused(name):
    green = PIXELS.copy()
    green[7, 9] = 99
    with_channels(PIXELS, green, PIXELS).save(name)
    refuse("distance", name, "out.nrrd", error=["differ at x = 9, y = 7", "grey or palette"])


@in_both_formats
def test_sixteen_bits_and_an_upper_case_name(name):
    Image.fromarray(PIXELS.astype("u2") * 300).save(name)
    shutil.move(name, "Zellé 1" + name[2:].upper())
    assert_reads_as("Zellé 1" + name[2:].upper(), PLANE.astype("u2") * 300, 1)


def test_a_file_of_another_format():
    Image.fromarray(PIXELS).save("in.png", format="JPEG")
    refuse("distance", "in.png", "out.nrrd", error=["in.png", "PNG"])
    Image.fromarray(PIXELS).save("in.tif", format="PNG")
    refuse("distance", "in.tif", "out.nrrd", error=["in.tif", "real format"])


@pytest.mark.parametrize("compression", [None, "tiff_lzw", "tiff_adobe_deflate"])
def test_a_stack_from_pillow(compression):
    first, *rest = (Image.fromarray(page) for page in STACK)
    first.save("in.tif", save_all=True, append_images=rest, compression=compression)
    assert_reads_as("in.tif", LABELS, 1)


@pytest.mark.parametrize("code", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"])
@pytest.mark.parametrize(
    "options", [{}, {"byteorder": ">"}, {"bigtiff": True, "compression": "zlib"}, {"tile": (16, 16)}], ids=str
)
def test_a_stack_from_tifffile(code, options):
    tifffile.imwrite("in.tif", STACK.astype(code), **options)
    assert_reads_as("in.tif", LABELS, 1)


def test_tiles_that_overhang_the_page():
    pixels = np.random.default_rng(2).integers(0, 30, (37, 50), "u2") // 28
    tifffile.imwrite("in.tif", pixels, tile=(16, 32), compression="zlib")
    assert_reads_as("in.tif", pixels.T, 1)


def test_a_thumbnail_is_no_slice():
    with tifffile.TiffWriter("in.tif") as file:
        file.write(PIXELS[::2, ::2], subfiletype=1, metadata=None)
        file.write(STACK, metadata=None)
    assert_reads_as("in.tif", LABELS, 1)


def test_a_narrow_stack_that_tifffile_took_for_colours():
    tifffile.imwrite("in.tif", STACK[..., 6:9], photometric="rgb")
    refuse("distance", "in.tif", "out.nrrd", error=["minisblack"])


def save_for_imagej(stack, axes="ZYX", **options):
    metadata = {"axes": axes, "spacing": 2, "unit": "um", "mode": "color"}
    tifffile.imwrite("in.tif", stack, imagej=True, resolution=(2, 4 / 3), metadata=metadata, **options)


def save_as_ome(stack, axes="ZYX"):
    sizes = {f"PhysicalSize{axis}": step for axis, step in zip("XYZ", SPACING, strict=True)}
    if "C" in axes:
        sizes["Channel"] = {"Name": list("abcdef")}
    tifffile.imwrite("in.tif", stack, ome=True, photometric="minisblack", metadata={"axes": axes, **sizes})


def save_with_axes(stack, axes="ZYX"):
    tifffile.imwrite("in.tif", stack, photometric="minisblack", metadata={"axes": axes})


@pytest.mark.parametrize("save", [save_for_imagej, save_as_ome])
def test_the_voxel_size_in_a_description(save):
    save(STACK)
    assert_reads_as("in.tif", LABELS)

    succeed("distance", "in.tif", "out.tif")
    with tifffile.TiffFile("out.tif") as file:
        assert_close(file.asarray().T, distance_to(LABELS != 0, SPACING))
        assert (file.imagej_metadata["unit"], file.imagej_metadata["spacing"]) == ("micron", 2)
        np.testing.assert_allclose(file.pages[0].get_resolution(), (2, 4 / 3), rtol=1e-6)


def test_an_imagej_stack_behind_one_page():
    save_for_imagej(STACK.astype("u2"), truncate=True, byteorder=">")
    assert_reads_as("in.tif", LABELS)


@pytest.mark.parametrize("save", [save_for_imagej, save_as_ome, save_with_axes])
def test_time_and_channels_are_not_depth(save):
    for axes, meaning in (("TYX", "time points"), ("CYX", "channels")):
        save(STACK, axes)
        refuse("distance", "in.tif", "out.nrrd", error=[meaning, "--sampling X,Y,Z"])
        assert_reads_as("in.tif", LABELS, (1, 2, 3), ["--sampling", "1,2,3"])
    save(np.stack([STACK, STACK]), "TZYX")
    refuse("distance", "in.tif", "out.nrrd", error=["hyperstack"])
    save(STACK[None], "TZYX")
    assert_reads_as("in.tif", LABELS, 1 if save is save_with_axes else SPACING)


@pytest.mark.parametrize(
    ("ome", "image"), [(False, STACK), (True, STACK), (True, PIXELS)], ids=["stacks", "ome", "ome planes"]
)
def test_two_images_in_one_file_are_not_one_stack(ome, image):
    with tifffile.TiffWriter("in.tif", ome=ome) as file:
        file.write(image)
        file.write(image)
    refuse("distance", "in.tif", "out.nrrd", error=["several images", "--sampling X,Y,Z"])


def test_compare_takes_the_voxel_size_from_either_tiff():
    save_for_imagej(np.roll(STACK, 1, 0))
    tifffile.imwrite("plain.tif", STACK)
    for files in (("in.tif", "plain.tif"), ("plain.tif", "in.tif")):
        (row,) = rows(*files, "--label", 3, "--tolerance", "1um")
        assert (row["dice"], row["hausdorff"]) == (0, 2)


@in_both_formats
@pytest.mark.parametrize("scale", [1, 300])
def test_pillow_reads_a_margin(name, scale):
    pixels = np.pad(np.where(PIXELS == 2, 2 * scale, 0), 2).astype("u1" if scale == 1 else "u2")
    Image.fromarray(pixels).save(name)
    succeed("margin", name, "out" + name[2:], "--mm", 2, "--compress")
    with Image.open("out" + name[2:]) as image:
        assert np.array_equal(image, 2 * scale * (distance_to(pixels != 0, 1) <= 2))


@pytest.mark.parametrize("kind", ["float32", "float64"])
def test_tifffile_reads_a_map(kind):
    tifffile.imwrite("in.tif", STACK, resolution=(20, 40), resolutionunit="CENTIMETER")
    succeed("distance", "in.tif", "out.tif", "--type", kind, warning=["no voxel size along z"])
    with tifffile.TiffFile("out.tif") as file:
        assert file.asarray().dtype == kind
        assert_close(file.asarray().T, distance_to(LABELS != 0, (0.5, 0.25, 1)))
        np.testing.assert_allclose(file.pages[0].get_resolution("MILLIMETER"), (2, 4))


def test_an_interlaced_png():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = b"".join(b"\0" + row.tobytes() for x, y, across, down in passes for row in PIXELS[y::down, x::across])
    chunks = [b"IHDR" + struct.pack(">2I5B", *PLANE.shape, 8, 0, 0, 0, 1), b"IDAT" + zlib.compress(rows), b"IEND"]
    Path("in.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))
    with Image.open("in.png") as image:
        assert np.array_equal(image, PIXELS)
    assert_reads_as("in.png", PLANE, 1)


def test_an_animated_png_is_refused():
    Image.fromarray(PIXELS).save("in.png", save_all=True, append_images=[Image.fromarray(~PIXELS)])
    refuse("distance", "in.png", "out.nrrd", error=["animation of 2 frames"])
