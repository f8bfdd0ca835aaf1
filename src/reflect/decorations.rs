//! The names and decorations of ids and of struct members.

use super::words::{IdMap, Instruction, string};
use spirv::{Decoration, Op};

/// What is said of one id or member.
#[derive(Clone, Copy, Default)]
pub(super) struct Decorations<'a> {
    name: &'a [u32],
    pub array_stride: Option<u32>,
    pub binding: Option<u32>,
    pub built_in: Option<u32>,
    pub component: Option<u32>,
    pub index: Option<u32>,
    pub input_attachment_index: Option<u32>,
    pub location: Option<u32>,
    pub matrix_stride: Option<u32>,
    pub offset: Option<u32>,
    pub set: Option<u32>,
    pub spec_id: Option<u32>,
    pub block: bool,
    pub buffer_block: bool,
    pub non_readable: bool,
    pub non_writable: bool,
    pub patch: bool,
    pub per_primitive: bool,
    pub per_task: bool,
    pub per_vertex: bool,
    pub row_major: bool,
}

impl Decorations<'_> {
    /// The name as the compiler wrote it.
    pub fn name(&self) -> String {
        string(self.name)
    }

    /// Takes a decoration and its operands. Returns whether it is one of those that are kept.
    fn apply(&mut self, operands: &[u32]) -> bool {
        let value = if operands.len() > 1 { Some(operands[1]) } else { None };
        match Decoration::from_u32(operands[0]) {
            Some(Decoration::ArrayStride) => self.array_stride = value,
            Some(Decoration::Binding) => self.binding = value,
            Some(Decoration::BuiltIn) => self.built_in = value,
            Some(Decoration::Component) => self.component = value,
            Some(Decoration::Index) => self.index = value,
            Some(Decoration::InputAttachmentIndex) => self.input_attachment_index = value,
            Some(Decoration::Location) => self.location = value,
            Some(Decoration::MatrixStride) => self.matrix_stride = value,
            Some(Decoration::Offset) => self.offset = value,
            Some(Decoration::DescriptorSet) => self.set = value,
            Some(Decoration::SpecId) => self.spec_id = value,
            Some(Decoration::Block) => self.block = true,
            Some(Decoration::BufferBlock) => self.buffer_block = true,
            Some(Decoration::NonReadable) => self.non_readable = true,
            Some(Decoration::NonWritable) => self.non_writable = true,
            Some(Decoration::Patch) => self.patch = true,
            Some(Decoration::PerPrimitiveEXT) => self.per_primitive = true,
            Some(Decoration::PerTaskNV) => self.per_task = true,
            Some(Decoration::PerVertexKHR) => self.per_vertex = true,
            Some(Decoration::RowMajor) => self.row_major = true,
            _ => return false,
        }
        true
    }
}

/// The decorations of a whole module.
pub(super) struct Annotations<'a> {
    /// Record 0 is blank, and serves everything that has no other.
    records: Vec<Decorations<'a>>,
    record_of: IdMap,
    /// The members of a struct have the records that follow its own.
    member_count: IdMap,
    /// The decorations of each group, with one of each kind.
    groups: Vec<Vec<&'a [u32]>>,
    group_of: IdMap,
}

impl<'a> Annotations<'a> {
    pub fn new(bound: u32) -> Self {
        Self {
            records: vec![Decorations::default()],
            record_of: IdMap::new(bound),
            member_count: IdMap::new(bound),
            groups: vec![Vec::new()],
            group_of: IdMap::new(bound),
        }
    }

    pub fn of(&self, id: u32) -> &Decorations<'a> {
        &self.records[self.record_of.get(id) as usize]
    }

    /// Empty unless `id` is a struct.
    pub fn members(&self, id: u32) -> &[Decorations<'a>] {
        let first = self.record_of.get(id) as usize + 1;
        &self.records[first..first + self.member_count.get(id) as usize]
    }

    /// Makes room for an id and its members. What is said of other ids is dropped.
    pub fn declare(&mut self, id: u32, members: usize) {
        self.record_of.set(id, self.records.len() as u32);
        self.member_count.set(id, members as u32);
        self.records.resize(self.records.len() + 1 + members, Decorations::default());
    }

    pub fn declare_group(&mut self, id: u32) {
        self.group_of.set(id, self.groups.len() as u32);
        self.groups.push(Vec::new());
    }

    /// Takes in a name or a decoration, once every id is declared.
    pub fn read(&mut self, instruction: Instruction<'a>) {
        let target = instruction.word(1);
        match instruction.op {
            Some(Op::Name) => self.name(target, None, instruction.rest(2)),
            Some(Op::MemberName) => {
                self.name(target, Some(instruction.word(2)), instruction.rest(3));
            }
            Some(Op::Decorate) => self.decorate(target, None, instruction.rest(2)),
            Some(Op::MemberDecorate) => {
                self.decorate(target, Some(instruction.word(2)), instruction.rest(3));
            }
            Some(Op::GroupDecorate) => {
                instruction.rest(2).iter().for_each(|&id| self.apply_group(target, id, None));
            }
            _ => {
                for pair in instruction.rest(2).chunks_exact(2) {
                    self.apply_group(target, pair[0], Some(pair[1]));
                }
            }
        }
    }

    fn record(&mut self, id: u32, member: Option<u32>) -> Option<&mut Decorations<'a>> {
        match (self.record_of.get(id) as usize, member) {
            (0, _) => None,
            (record, None) => Some(&mut self.records[record]),
            (_, Some(member)) if member >= self.member_count.get(id) => None,
            (record, Some(member)) => Some(&mut self.records[record + 1 + member as usize]),
        }
    }

    fn name(&mut self, id: u32, member: Option<u32>, name: &'a [u32]) {
        if let Some(record) = self.record(id, member) {
            record.name = name;
        }
    }

    fn decorate(&mut self, id: u32, member: Option<u32>, operands: &'a [u32]) {
        let group = self.group_of.get(id) as usize;
        if operands.is_empty() {
            return;
        }
        if let Some(record) = self.record(id, member) {
            record.apply(operands);
        } else if group != 0 && Decorations::default().apply(operands) {
            self.groups[group].retain(|earlier| earlier[0] != operands[0]);
            self.groups[group].push(operands);
        }
    }

    fn apply_group(&mut self, group: u32, id: u32, member: Option<u32>) {
        for operands in self.groups[self.group_of.get(group) as usize].clone() {
            self.decorate(id, member, operands);
        }
    }
}
