// How to call each function, by the kind of its result. A kind is a type, or the name of a generator in texts.js.
// Left out: functions whose answer depends on the clock, on chance or on the machine, and rsadecrypt.

const hashes = "md5 sha1 sha256 sha512 base64sha256 base64sha512".split(" ");

export const CALLS = {
  string: `
    chomp(string) lower(string) upper(string) title(string) trimspace(string) strrev(string) urlencode(string)
    base64encode(string) base64decode(base64) base64gzip(prose) basename(path) dirname(path)
    ${hashes.map((name) => `${name}(string) file${name}(file)`).join(" ")} file(file) filebase64(file)
    trim(string,string) trimprefix(string,string) trimsuffix(string,string) indent(small,string) substr(string,small,small)
    replace(string,string,string) replace(string,slashed,replacement) replace(prose,slashed,replacement)
    join(string,strings) join(string,strings,numbers) jsonencode(any) yamlencode(any) yamlencode(prose) tostring(scalar)
    cidrhost(cidr,small) cidrhost(cidr,number) cidrnetmask(cidr) cidrsubnet(cidr,small,small) uuidv5(namespace,string)
    formatdate(layout,timestamp) timeadd(timestamp,duration) textencodebase64(string,encoding) textdecodebase64(base64,encoding)
    coalesce(string,string) coalesce(scalar,scalar,string) element(strings,small) lookup(map,key,string) one(strings)`,
  number: `
    abs(number) ceil(number) floor(number) signum(small) signum(number) log(number,small) pow(number,small) pow(small,number)
    max(number,number) min(number,number,number) sum(numbers) sum(sequence) parseint(digits,base) tonumber(scalar) tonumber(digits)
    length(any) length(string) length(sequence) length(map) index(strings,string) index(sequence,any) timecmp(timestamp,timestamp)`,
  bool: `
    alltrue(bools) anytrue(bools) contains(strings,string) contains(sequence,any) startswith(string,string) endswith(string,string)
    strcontains(string,string) can(any) issensitive(any) tobool(scalar) fileexists(file)`,
  strings: `
    split(string,string) sort(strings) compact(strings) distinct(strings) keys(map) reverse(strings) concat(strings,strings)
    toset(strings) tolist(strings) setunion(strings,strings) setintersection(strings,strings) setsubtract(strings,strings)
    cidrsubnets(cidr,small,small,small) fileset(folder,glob) matchkeys(strings,strings,strings) slice(strings,small,small)`,
  numbers: `range(small) range(small,small) range(number,small,number) distinct(numbers) toset(numbers) concat(numbers,numbers)`,
  sequence: `
    concat(sequence,sequence) flatten(sequence) flatten(nested) distinct(sequence) reverse(sequence) values(map) tolist(sequence)
    toset(sequence) tolist(nested) toset(records) chunklist(sequence,small) slice(sequence,small,small) coalescelist(sequence,sequence)
    setproduct(sequence,sequence) setproduct(strings,numbers,bools) setunion(sequence,sequence) setsubtract(sequence,sequence)
    setintersection(sequence,sequence,sequence) regexall(regex,string) regexall(regex,prose) csvdecode(csv) matchkeys(sequence,sequence,sequence)`,
  map: `merge(map,map) merge(map,map,map) merge(map) tomap(map) zipmap(strings,sequence) zipmap(strings,strings) transpose(groups)`,
  any: `
    jsondecode(json) yamldecode(yaml) yamldecode(yaml) regex(regex,string) lookup(map,key) lookup(map,key,any) element(sequence,small)
    one(sequence) coalesce(any,any) coalesce(map,map) try(any,any) nonsensitive(any) ephemeralasnull(any) convert(any,type)
    convert(sequence,type) convert(map,type) templatefile(template,map) templatestring(reference,map)`,
};
