"""The settings that only a service has."""

import ipaddress
from dataclasses import dataclass

from formulet.settings import Settings, setting


@dataclass(frozen=True, kw_only=True)
class ServiceSettings(Settings):
    request_kb: int = setting(1024, "Size of a request's body.")
    queue_size: int = setting(64, "Runs that may wait for each kind of worker.", least=0, most=2000)
    edited_code: bool = setting(True, "Whether to run readers' edited code.")
    # A lecture hall behind one address: 300 readers who each run an edit every three seconds.
    edits_per_minute: int = setting(6000, "Runs of edited code for one address, in each process.")
    trusted_proxies: int = setting(0, "Proxies in front that add to X-Forwarded-For.", least=0)
    own_hosts: str = setting("", "Further names, with commas between, under which it is yours.")


@dataclass(frozen=True, kw_only=True)
class ServerSettings(ServiceSettings):
    host: str = setting("127.0.0.1", "The address to listen on.")
    port: int = setting(8000, "The port to listen on; 0 takes a free one.", least=0, most=65535)
    processes: int = setting(1, "Server processes, each with its own workers.", most=256)
    access_log: bool = setting(False, "Whether to log every request.")

    @property
    def address(self) -> str:
        return "127.0.0.1" if self.host == "localhost" else self.host.strip("[]")

    @property
    def loopback(self) -> bool:
        return ipaddress.ip_address(self.address).is_loopback
