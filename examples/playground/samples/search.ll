; Binary search and Duff's device, from clang.

define dso_local i32 @search(ptr noundef %items, i32 noundef %count, i32 noundef %key) {
entry:
  br label %while.cond

while.cond:
  %low.0 = phi i32 [ 0, %entry ], [ %low.1, %if.end7 ]
  %high.0 = phi i32 [ %count, %entry ], [ %high.1, %if.end7 ]
  %cmp = icmp slt i32 %low.0, %high.0
  br i1 %cmp, label %while.body, label %while.end

while.body:
  %sub = sub nsw i32 %high.0, %low.0
  %div = sdiv i32 %sub, 2
  %add = add nsw i32 %low.0, %div
  %idxprom = sext i32 %add to i64
  %arrayidx = getelementptr inbounds i32, ptr %items, i64 %idxprom
  %0 = load i32, ptr %arrayidx, align 4
  %cmp1 = icmp eq i32 %0, %key
  br i1 %cmp1, label %if.then, label %if.end

if.then:
  br label %return

if.end:
  %idxprom2 = sext i32 %add to i64
  %arrayidx3 = getelementptr inbounds i32, ptr %items, i64 %idxprom2
  %1 = load i32, ptr %arrayidx3, align 4
  %cmp4 = icmp slt i32 %1, %key
  br i1 %cmp4, label %if.then5, label %if.else

if.then5:
  %add6 = add nsw i32 %add, 1
  br label %if.end7

if.else:
  br label %if.end7

if.end7:
  %low.1 = phi i32 [ %add6, %if.then5 ], [ %low.0, %if.else ]
  %high.1 = phi i32 [ %high.0, %if.then5 ], [ %add, %if.else ]
  br label %while.cond

while.end:
  br label %return

return:
  %retval.0 = phi i32 [ %add, %if.then ], [ -1, %while.end ]
  ret i32 %retval.0
}

define dso_local void @copy(ptr noundef %to, ptr noundef %from, i32 noundef %count) {
entry:
  %add = add nsw i32 %count, 3
  %div = sdiv i32 %add, 4
  %rem = srem i32 %count, 4
  switch i32 %rem, label %sw.epilog [
    i32 0, label %sw.bb
    i32 3, label %sw.bb1
    i32 2, label %sw.bb3
    i32 1, label %sw.bb5
  ]

sw.bb:
  br label %do.body

do.body:
  %from.addr.3 = phi ptr [ %from, %sw.bb ], [ %incdec.ptr6, %do.cond ]
  %rounds.3 = phi i32 [ %div, %sw.bb ], [ %dec, %do.cond ]
  %incdec.ptr = getelementptr inbounds nuw i8, ptr %from.addr.3, i32 1
  %0 = load i8, ptr %from.addr.3, align 1
  store volatile i8 %0, ptr %to, align 1
  br label %sw.bb1

sw.bb1:
  %from.addr.0 = phi ptr [ %incdec.ptr, %do.body ], [ %from, %entry ]
  %rounds.0 = phi i32 [ %rounds.3, %do.body ], [ %div, %entry ]
  %incdec.ptr2 = getelementptr inbounds nuw i8, ptr %from.addr.0, i32 1
  %1 = load i8, ptr %from.addr.0, align 1
  store volatile i8 %1, ptr %to, align 1
  br label %sw.bb3

sw.bb3:
  %from.addr.1 = phi ptr [ %incdec.ptr2, %sw.bb1 ], [ %from, %entry ]
  %rounds.1 = phi i32 [ %rounds.0, %sw.bb1 ], [ %div, %entry ]
  %incdec.ptr4 = getelementptr inbounds nuw i8, ptr %from.addr.1, i32 1
  %2 = load i8, ptr %from.addr.1, align 1
  store volatile i8 %2, ptr %to, align 1
  br label %sw.bb5

sw.bb5:
  %from.addr.2 = phi ptr [ %incdec.ptr4, %sw.bb3 ], [ %from, %entry ]
  %rounds.2 = phi i32 [ %rounds.1, %sw.bb3 ], [ %div, %entry ]
  %incdec.ptr6 = getelementptr inbounds nuw i8, ptr %from.addr.2, i32 1
  %3 = load i8, ptr %from.addr.2, align 1
  store volatile i8 %3, ptr %to, align 1
  br label %do.cond

do.cond:
  %dec = add nsw i32 %rounds.2, -1
  %cmp = icmp sgt i32 %dec, 0
  br i1 %cmp, label %do.body, label %do.end

do.end:
  br label %sw.epilog

sw.epilog:
  ret void
}

