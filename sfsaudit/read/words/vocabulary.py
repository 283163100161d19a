"""Words that any storage report uses, by the part that they play. None names a maker or product."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_GROUPS = {
    "article": "a an the each all every this these those both its their any no some one two three "
    "four five six eight ten twelve sixteen other another same",
    "link": "of for with to in on at by from per via over as and or into between across than "
    "without w/ plus under through within during after before about up + & - / @ x =",
    "helper": "is are was were be been has have had can may will not that which when it there if "
    "so only also do does we how",
    "verb": "set sets enable enables disable disables increase increases specifies specify defines "
    "controls determines allows allow use uses provides provide includes include contains contain "
    "runs run limit limits reduce reduces turn turns keep keeps holds hosts serves connects offers "
    "supports makes make prevents avoid raise tune optimize improves carries manages matches",
    "participle": "used using running connected configured installed including populated attached "
    "mounted based deployed containing included dedicated reserved shared required provided "
    "located serving hosting equipped allocated assigned increased pinned bonded spread",
    "part": "switch server node controller enclosure shelf chassis adapter card module drive disk "
    "appliance array client license licence cable generator gateway filer head blade tray rack "
    "cabinet engine instance volume host hba nic hca ssd hdd jbod jbof ups pdu transceiver "
    "router unit processor machine vm system pair cluster bay expander station supply battery "
    "interconnect fabric device workstation accelerator subscription bundle kit brick box "
    "director frame dimm platform service drawer subsystem board bucket console cord "
    "fan rail bezel optic sled extender canister cartridge accessory hub computer riser",
    "kind": "storage network load ethernet data metadata cache flash boot management prime compute "
    "disk fibre fiber channel infiniband virtual physical cloud object block file power interface "
    "expansion base front back end backend frontend back-end front-end solid state hard memory "
    "nas san fc sas sata nvme scsi iscsi pcie ib io i/o ha raid control admin internal external "
    "private public local primary secondary main top-of-rack leaf spine breakout optical read "
    "write capacity performance journal log standby master guest bare metal test benchmark "
    "unified clustered modular converged hybrid all-flash solid-state intelligent smart managed "
    "copper universal uninterruptible media nl-sas nearline pci pci-e sfp sfp+ qsfp sff lff bus "
    "generating rackmount",
    "software": "software operating os filesystem hypervisor firmware driver kernel linux unix "
    "agent stack protocol application library parallel distributed bios manager tool package "
    "suite runtime container utility nfs smb cifs",
    "company": "inc corp corporation ltd llc gmbh co ag systems technologies technology networks "
    "computer computers labs limited electronics digital semiconductor generic various",
    "setting": "on off yes true false enabled disabled enable disable none default auto n/a na "
    "unlimited always never max maximum high low full static dynamic sync async noop deadline",
    "unit": "kb mb gb tb pb kib mib gib tib pib bytes byte ghz mhz rpm ms msec sec seconds minutes "
    "hours days percent inch bit",
    "speed": "gbe gb/s gbps gbit gbit/s gigabit gige gig mbps edr hdr fdr qdr ndr roce rdma jumbo",
    "chip": "cpu vcpu asic fpga gpu dpu soc toe core",
    "count": "dual quad single dual-port quad-port single-port redundant half octa hex dual-core "
    "quad-core six-core eight-core",
    "guard": "parity mirror mirrored mirroring erasure coding replication replicated replica "
    "protection striped copies double triple dual-parity factor",
    "memory": "ram dram nvram nvdimm nvmem sdram buffer nonvolatile non-volatile volatile "
    "battery-backed persistent",
    "edition": "version release update edition enterprise series model patch build gen generation "
    "pro gold silver platinum standard scalable lts premium",
    "noun": "number size count port thread queue depth mode option mount setting parameter value "
    "time timeout interval length window rate speed mtu tcp udp ip rpc slot connection request "
    "operation access traffic link uplink lane socket pool group set lun share export directory "
    "inode entry table page level policy profile governor scheduler frequency affinity "
    "flow minimum total amount ahead readahead prefetch flush flushing commit dirty "
    "compression deduplication encryption snapshot checksum spare workload generation networking "
    "processing function routing switching services communication configuration administration "
    "administrative monitoring orchestration virtualization virtualisation hardware onboard "
    "support feature user process stripe chunk space tier transfer receive transmit send ring "
    "latency throughput bandwidth caching offload failover backup domain zone region type name "
    "hyper-threading hyperthreading threading aggregation bonding balancing acceleration "
    "concurrent outstanding background automatic integrated embedded additional separate "
    "environment image file-system lock checkpoint core controller-based tuning provider "
    "tenant placement priority behavior behaviour threshold ratio attribute delay retry "
    "interrupt direct scale-out namespace protocol-level coordination calculation target "
    "active passive large small new first second last more available usable raw unused idle",
    "common": "above accept account add address agreement allocation application applied "
    "architecture assembly availability backed balance below bond building built business cabled "
    "cached capable carry case center centre change chip class code combined commodity compact "
    "compatible complete component comprise computing connect connectivity connector consist "
    "content cooling copy create current custom customer database dedupe deep deliver density "
    "deployment design designed detail diagram different directly distribution domain down empty "
    "entire equal equipment evenly expand expanded exported extended factor factory failure fast "
    "fitted fixed following form format free fully general generate global handle height here hold "
    "hosted hot house identical independent inside install installation intended intensive intent "
    "item key lab layer layout licensed line list loaded logging logical long loss made manage "
    "many mapped marketplace maximum midrange mixed most multi multiple multipath native need next "
    "nine normal note offer online open optimized optional order other our out overall own pack "
    "part partner path peak peer place plug point powered present product production protected "
    "provisioned purpose quantity random range ready record recovery redundancy registered remote "
    "report require reserve reside response root scale see selected sequential serve several "
    "shipped short side site solution source special spindle split stable start stock store stored "
    "stream subnet such supercapacitor supplied supporting swap switched synchronous tested them "
    "then they tiered tiering together top transport twenty ultra upgrade wave well where while "
    "wide work written year",
}
GROUP_OF = {word: group for group, words in reversed(_GROUPS.items()) for word in words.split()}
ALPHABETICAL = sorted(GROUP_OF)

SENTENCE_OPENERS = word_set(
    "The A An All Each Every Both This These Those There It They We Our No None Only Note Please "
    "In For During Because Since Although When If Some Neither One Two Three Four As At On To "
    "With After Before While Whenever Where Once Apart Under Unless However Also Any Most Other "
    "See Its Their"
)
FINITE_VERBS = word_set(
    "is are was were has have had can cannot could may might will would must should does do did "
    "uses runs ran holds carries connects contains includes provides serves shows lists remains "
    "offers resides consists comes acts sits stays goes gives means makes keeps takes needs "
    "supports applies appears"
)

DIRECTORIES = word_set(
    "bin boot data dev etc export exports home lib mnt opt proc root sbin srv sys tmp usr var vol"
)


def stem(word: str) -> str:
    """The listed form of a lower-case word, or an empty string."""
    if word in GROUP_OF:
        return word
    if word.endswith("s"):
        for singular in (word[:-1], word[:-2], word[:-3] + "y", word[:-3] + "f"):
            if len(singular) > 1 and singular in GROUP_OF and _plural(singular) == word:
                return singular
    return ""


def is_known(word: str) -> bool:
    return bool(stem(word))


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "ch")):
        return word + "es"
    if word.endswith("lf"):
        return word[:-1] + "ves"
    return word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeo" else word + "s"
