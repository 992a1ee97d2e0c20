"""Tests of a host name: whether it is an IP address, and whether it is loopback."""

import ipaddress


def is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return ipaddress.ip_address(host).is_loopback if is_ip_address(host) else host == "localhost"
