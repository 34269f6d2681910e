import { JaggedField } from "../layout";
import { IntArray } from "../memory/int-array";
import { PackedRecord } from "../memory/packed-record";

/** Lists stored contiguously: list `i` is `items` in [`starts[i]`, `starts[i + 1]`). */
@unmanaged
export class JaggedArray extends PackedRecord {
  @inline
  get items(): IntArray {
    return this.getArray(JaggedField.Items);
  }

  @inline
  get starts(): IntArray {
    return this.getArray(JaggedField.Starts);
  }

  @inline
  get listCount(): i32 {
    return this.starts.length - 1;
  }

  @inline
  getListLength(list: i32): i32 {
    return this.starts[list + 1] - this.starts[list];
  }
}
