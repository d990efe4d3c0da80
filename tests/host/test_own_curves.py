"""Curves that are not built in: their files, their validation, and their use."""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from host_support import QUICK, as_toml, key_from, openssl, openssl_curve, openssl_key

import eccop
import eccop_sim

pytestmark = pytest.mark.usefixtures("narrow")

EXAMPLE_OID = "2.999.1"


@pytest.fixture(scope="module")
def curve():
    """Its order is longer than its prime."""
    return openssl_curve("secp160r1")


def spaced(number):
    return f'"{number.to_bytes(21).hex(" ", 4).upper()}"'


def test_toml_gives_the_same_curve_however_it_is_written(curve):
    x, y = f"{curve.gx:040x}", f"{curve.gy:040x}"
    plain = as_toml(curve)
    texts = [
        "\ufeff# My curve\r\n\r\n" + plain.replace("\n", "  # note\r\n"),
        plain.replace(" = ", "\u00a0=\t").replace("mine", "Zoë's curve"),
        "[curve]\n" + plain.replace("p =", "P =").replace("G =", "g ="),
        as_toml(curve, p=str(curve.p), a="-3", b=spaced(curve.b), n=f'"{curve.n:#X}"', h='"01"'),
        as_toml(curve, G=None, Gx=f"0x{x}", Gy=f'"0x{y}"'),
        as_toml(curve, G=f"{{ y = 0x{y}, x = 0x{x} }}"),
        as_toml(curve, G=f'"04{x}{y}"'),
        as_toml(curve, G=f"0x04{x}{y}"),
    ]
    for text in texts:
        assert eccop.parse_curve(text.encode()) == curve, text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"n": None, "h": None}, "lacks n, h"),
        ({"G": None}, "generator"),
        ({"order": "5"}, "unknown key 'order'"),
        ({"b": '"17"'}, "decimal or hexadecimal"),
        ({"b": '"seven"'}, "b is not a number"),
        ({"b": "1" + "0" * 60}, "b is not below p"),
        ({"oid": '"1.2.840.10045.3.1.7"'}, "belongs to P-256"),
        ({"oid": '"one.two"'}, "oid must be"),
        ({"p": "0x"}, "line 2"),
    ],
)
def test_a_mistake_in_toml_is_named(cli, curve, changes, words):
    Path("mine.toml").write_text(as_toml(curve, **changes))
    cli.fails("curves --curve-file mine.toml", "mine.toml: ", words)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (lambda c: {"p": c.p + 2}, "parameter p"),
        (lambda c: {"a": 0, "b": 0}, "discriminant"),
        (lambda c: {"gy": c.gy + 1}, "parameter G"),
        (lambda c: {"n": c.n + 2}, "parameter n is not an odd prime"),
        (lambda c: {"n": openssl_curve("secp160r2").n}, "not the order of G"),
        (lambda c: {"h": 2}, "parameter h"),
    ],
)
@pytest.mark.slow
def test_the_board_names_a_bad_parameter(cli, curve, changes, words):
    Path("mine.toml").write_text(as_toml(replace(curve, **changes(curve))))
    cli.fails("keygen --curve-file mine.toml --allow-weak -o key", "mine.toml: ", words)


@pytest.mark.slow
def test_a_weak_curve_needs_allow_weak(cli):
    openssl_key("secp112r1", "key", "pub", "-param_enc explicit")
    cli.fails("pubkey key", "key: weak curve", "--allow-weak")
    assert eccop.parse_key(cli("pubkey key --allow-weak").out.encode()) == eccop.load_public_key(
        "pub"
    )


def test_only_a_full_match_is_taken_for_a_named_curve():
    named = eccop.CURVES["P-256"]
    assert eccop.parse_curve(as_toml(named).encode()) is named
    for name in ("p", "a", "b", "gx", "gy", "n", "h"):
        other = replace(named, **{name: getattr(named, name) + 2})
        loaded = eccop.parse_curve(as_toml(other, name='"P-256"').encode())
        assert (loaded, loaded.name, loaded.oid) == (other, "P-256 (modified)", None)


@pytest.mark.slow
def test_a_key_with_another_generator_does_not_pass_for_the_named_curve(cli, alice):
    """With G replaced by Alice's point, d = 1 gives her public key."""
    x, y = (int.from_bytes(half) for half in (alice.point[1:21], alice.point[21:]))
    forged = eccop.PrivateKey(replace(alice.curve, gx=x, gy=y, oid=None), 1, alice.point)
    eccop.save_key(forged, "forged")
    cli.fails("derive --key forged --peer pub.pem -o out", "pub.pem", QUICK, "unnamed")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("secp160r1", ""),
        ("secp128r2", "-conv_form compressed"),
    ],
)
def test_openssls_explicit_curves_work_everywhere(cli, name, options):
    options += " -param_enc explicit"
    openssl(f"ecparam -name {name} {options} -out params")
    openssl_key(name, "theirs", "theirs.pub", options)
    cli("keygen --curve-file params --allow-weak -o ours")
    openssl("pkey -in ours -pubout -out ours.pub")
    cli("sign --key ours --allow-weak params -o sig")
    openssl("dgst -sha256 -verify ours.pub -signature sig params")
    openssl("dgst -sha256 -sign theirs -out sig params")
    cli("verify --key theirs.pub --allow-weak --signature sig params")
    cli("derive --key ours --peer theirs.pub --allow-weak -o secret")
    assert Path("secret").read_bytes() == openssl("pkeyutl -derive -inkey theirs -peerkey ours.pub")


@pytest.mark.slow
def test_a_curve_file_makes_its_oid_known(cli, curve):
    key = key_from(replace(curve, oid=EXAMPLE_OID), 77)
    eccop.save_key(key, "key")
    Path("mine.toml").write_text(as_toml(curve, oid=f'"{EXAMPLE_OID}"'))
    cli.fails("pubkey key", EXAMPLE_OID, "--curve-file")
    assert cli("pubkey key --curve-file mine.toml").out.encode() == eccop.dump_key(key.public)


def test_a_key_off_the_given_curve_is_refused(cli, alice, curve):
    Path("mine.toml").write_text(as_toml(curve))
    cli.fails("pubkey key.pem --curve-file mine.toml", "key.pem", QUICK, "mine")


@pytest.mark.parametrize("parity", [0, 1])
@pytest.mark.slow
def test_the_board_decompresses_the_generator(bulk, curve, parity):
    text = as_toml(curve, G=f'"0{2 + parity}{curve.gx:040x}"')
    gy = curve.gy if curve.gy % 2 == parity else curve.p - curve.gy
    assert bulk.validate_curve(eccop.parse_curve(text.encode())) == replace(curve, gy=gy)


@pytest.mark.slow
def test_exported_headers_give_firmware_the_curve_and_the_keys(cli, alice, curve, folder):
    openssl_key("secp160r1", "own", "own.pub", "-param_enc explicit -conv_form compressed")
    Path("mine.toml").write_text(as_toml(curve, name='"*/ My curve #1 \\\\"'))
    cli("curves mine.toml --export-c -o curve.h")
    cli("pubkey own.pub --format c --name own -o own.h")
    cli("pubkey pub.pem --format c -o named.h")
    Path("use.c").write_text(
        Path("curve.h").read_text()
        + Path("own.h").read_text()
        + Path("named.h").read_text()
        + """
        #include "board.h"
        #include "eccop/eccop.h"
        int board_main(void) {
            static eccop_device_t device;
            const eccop_platform_t platform = board_platform();
            eccop_context_t mine = {.device = &device, .curve = &curve_my_curve_1};
            eccop_context_t same = {.device = &device, .curve = own_curve};
            eccop_context_t named = {.device = &device, .curve = public_key_curve};
            return eccop_init(&device, &platform) || eccop_curve_validate(&mine, false) ||
                   eccop_public_key_validate(&mine, own, sizeof own, NULL, 0) ||
                   eccop_public_key_validate(&same, own, sizeof own, NULL, 0) ||
                   eccop_public_key_validate(&named, public_key, sizeof public_key, NULL, 0) ||
                   !eccop_public_key_validate(&named, own, sizeof own, NULL, 0);
        }
        """
    )
    subprocess.run(eccop_sim.application_command("exports", [folder / "use.c"]), check=True)
